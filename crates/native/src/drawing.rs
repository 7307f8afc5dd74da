//! What a client has to draw.

use std::ffi::{CString, c_char};

use tickhost_binding::rows;
use tickhost_core::{Entity, EntityId, View};

use crate::TickhostClient;
use crate::boundary::{c_string, given, guard, text};

/// An entity, in the world's frame: metres, right-handed, with +Y up. This struct will never gain a
/// field: `tickhost_field` reads the rest.
#[repr(C)]
pub struct TickhostEntity {
    /// The name of its kind, which is good for as long as the client.
    pub kind: *const c_char,
    /// Never zero.
    pub id: u32,
    /// Whether it is anywhere. A score or a clock is not.
    pub has_pose: bool,
    /// Where it is.
    pub pos: [f32; 3],
    /// Its orientation, as a quaternion: x, y, z, w.
    pub rot: [f32; 4],
    /// Its velocity, in metres a second.
    pub vel: [f32; 3],
}

/// The last frame that was drawn.
#[derive(Default)]
pub(crate) struct Picture {
    view: Option<View>,
    kinds: Vec<CString>,
    entities: Vec<TickhostEntity>,
}

impl Picture {
    fn take(&mut self, view: &View) {
        if self.kinds.is_empty() {
            self.kinds.extend(view.schema().kinds().iter().map(|kind| c_string(kind.name)));
        }
        let describe = |entity: Entity<'_>| {
            let pose = entity.world_pose();
            TickhostEntity {
                kind: self.kinds[usize::from(entity.kind().0)].as_ptr(),
                id: entity.id().get(),
                has_pose: pose.is_some(),
                pos: pose.unwrap_or_default().pos.to_array(),
                rot: pose.unwrap_or_default().rot.to_array(),
                vel: entity.world_velocity().to_array(),
            }
        };
        self.entities.clear();
        self.entities.extend(view.iter().map(describe));
        self.view = Some(view.clone());
    }
}

/// What to draw now, just after an update: near things predicted, far things interpolated, and
/// corrections smoothed. It gives how many entities there are, and points `entities` at them, in order
/// of id. They are good until the next draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickhost_draw(
    client: Option<&mut TickhostClient>,
    entities: *mut *const TickhostEntity,
) -> usize {
    guard(|| {
        let TickhostClient { player, picture, .. } = given(client, "client")?;
        given((!entities.is_null()).then_some(()), "entities")?;
        picture.take(player.draw());
        unsafe { entities.write(picture.entities.as_ptr()) };
        Ok(picture.entities.len())
    })
}

/// Reads any field of an entity of the last draw, as up to `capacity` numbers, and gives how many it
/// has. A vector has three and a rotation four. A choice is its index among the schema's options, a
/// switch is 0 or 1, and a list is its length and then a number for each place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickhost_field(
    client: Option<&mut TickhostClient>,
    id: u32,
    field: *const c_char,
    numbers: *mut f64,
    capacity: usize,
) -> usize {
    guard(|| {
        let (view, name) =
            (&given(client, "client")?.picture.view, unsafe { text(field, "field") }?);
        let entity = view.as_ref().zip(EntityId::new(id)).and_then(|(view, id)| view.get(id));
        let entity = entity.ok_or_else(|| format!("the last draw has no entity {id}"))?;
        let fields = &entity.info().fields;
        let field = fields.iter().find(|it| it.name == name).ok_or_else(|| {
            let names = fields.iter().map(|it| &*it.name).collect::<Vec<_>>().join(", ");
            format!("{} has no field {name:?}: it has {names}", entity.info().name)
        })?;
        let mut row = Vec::new();
        rows::push_field(&mut row, entity, field);
        if !numbers.is_null() {
            unsafe { numbers.copy_from_nonoverlapping(row.as_ptr(), row.len().min(capacity)) };
        }
        Ok(row.len())
    })
}
