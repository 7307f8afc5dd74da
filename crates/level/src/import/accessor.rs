//! The numbers in a glTF accessor, of any component type, strided or sparse.

use gltf::json::Index;
use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;

use super::document::{Document, malformed};
use crate::{LevelError, limits};

/// Reads the first `N` components of each element. `f64` holds every component type exactly.
pub(super) fn read<const N: usize>(
    document: &Document,
    index: Index<Accessor>,
) -> Result<Vec<[f64; N]>, LevelError> {
    let accessor = document.get("accessors", index)?;
    elements(document, accessor).map_err(|error| match error.path() {
        "" => error.at(format_args!("accessors[{index}]")),
        _ => error,
    })
}

fn elements<const N: usize>(
    document: &Document,
    accessor: &Accessor,
) -> Result<Vec<[f64; N]>, LevelError> {
    let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) else {
        return Err(malformed("its `type` or `componentType` is unknown"));
    };
    let (width, count) = (shape.multiplicity(), accessor.count.0);
    if width < N {
        return Err(malformed(format!("it has {width} numbers an element, and {N} are needed")));
    }
    if count > limits::VERTICES as u64 {
        return Err(super::scene::too_many_triangles());
    }
    let layout = Layout { component: component.0, width, normalized: accessor.normalized };
    let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
    let mut values = match accessor.buffer_view {
        Some(view) => layout.read(document, view, offset, count)?,
        None => vec![[0.0; N]; count as usize],
    };

    if let Some(sparse) = &accessor.sparse {
        let (at, with, changed) = (&sparse.indices, &sparse.values, sparse.count.0.min(count));
        let Valid(component) = at.component_type else {
            return Err(malformed("the `componentType` of its sparse indices is unknown"));
        };
        let scalars = Layout { component: component.0, width: 1, normalized: false };
        let places = scalars.read(document, at.buffer_view, at.byte_offset.0, changed)?;
        let news = layout.read(document, with.buffer_view, with.byte_offset.0, changed)?;
        for ([place], new) in places.into_iter().zip(news) {
            let beyond =
                || malformed(format!("its sparse index {place} is past its {count} items"));
            *values.get_mut(place as usize).ok_or_else(beyond)? = new;
        }
    }
    Ok(values)
}

struct Layout {
    component: ComponentType,
    /// Components in an element.
    width: usize,
    normalized: bool,
}

impl Layout {
    fn read<const N: usize>(
        &self,
        document: &Document,
        view: Index<View>,
        offset: u64,
        count: u64,
    ) -> Result<Vec<[f64; N]>, LevelError> {
        let (bytes, stride) = document.view(view)?;
        let size = self.component.size();
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size * self.width);
        let element = |n: u64| {
            let start = n.checked_mul(stride as u64)?.checked_add(offset)?;
            let bytes = bytes.get(usize::try_from(start).ok()?..)?.get(..N * size)?;
            Some(std::array::from_fn(|part| self.number(&bytes[part * size..][..size])))
        };
        let elements = (0..count).map(element).collect::<Option<_>>();
        elements.ok_or_else(|| malformed(format!("it runs past the end of bufferViews[{view}]")))
    }

    fn number(&self, bytes: &[u8]) -> f64 {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        let (value, full_scale): (f64, f64) = match self.component {
            ComponentType::I8 => ((bits as i8).into(), i8::MAX.into()),
            ComponentType::U8 => (bits.into(), u8::MAX.into()),
            ComponentType::I16 => ((bits as i16).into(), i16::MAX.into()),
            ComponentType::U16 => (bits.into(), u16::MAX.into()),
            ComponentType::U32 => (bits.into(), u32::MAX.into()),
            ComponentType::F32 => return f32::from_bits(bits).into(),
        };
        if self.normalized { (value / full_scale).max(-1.0) } else { value }
    }
}
