//! A tree of boxes, to find the few items near a place among many.

use tickhost_core::math::Vec3;

const LEAF_ITEMS: usize = 8;

/// A least and a greatest corner.
pub(crate) type Bounds = (Vec3, Vec3);

/// The tree is implicit: node `n` has the children `2n + 1` and `2n + 2`, which take the two
/// halves of its items.
pub(crate) struct Bvh<T> {
    items: Vec<(Bounds, T)>,
    nodes: Vec<Bounds>,
}

impl<T> Bvh<T> {
    pub(crate) fn new(mut items: Vec<(Bounds, T)>) -> Self {
        let leaves = items.len().div_ceil(LEAF_ITEMS).next_power_of_two();
        let mut nodes = vec![Bounds::default(); 2 * leaves];
        split(&mut items, &mut nodes, 0);
        Self { items, nodes }
    }

    /// Visits each item whose box touches `area`, in no set order.
    pub(crate) fn visit(&self, area: Bounds, visitor: &mut impl FnMut(&T)) {
        self.descend(&self.items, 0, area, visitor);
    }

    fn descend(
        &self,
        items: &[(Bounds, T)],
        node: usize,
        area: Bounds,
        visitor: &mut impl FnMut(&T),
    ) {
        let touches = |(low, high): Bounds| low.cmple(area.1).all() && area.0.cmple(high).all();
        if !touches(self.nodes[node]) {
            return;
        }
        if items.len() <= LEAF_ITEMS {
            items.iter().filter(|(bounds, _)| touches(*bounds)).for_each(|(_, item)| visitor(item));
        } else {
            let (left, right) = items.split_at(items.len() / 2);
            self.descend(left, 2 * node + 1, area, visitor);
            self.descend(right, 2 * node + 2, area, visitor);
        }
    }
}

fn split<T>(items: &mut [(Bounds, T)], nodes: &mut [Bounds], node: usize) {
    let union = |a: Bounds, b: Bounds| (a.0.min(b.0), a.1.max(b.1));
    nodes[node] = items.iter().map(|item| item.0).reduce(union).unwrap_or_default();
    if items.len() > LEAF_ITEMS {
        let middle = |((low, high), _): &(Bounds, T)| *low + *high;
        let middles = items.iter().map(|item| (middle(item), middle(item)));
        let (low, high) = middles.reduce(union).unwrap_or_default();
        let (axis, half) = ((high - low).max_position(), items.len() / 2);
        items.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
        let (left, right) = items.split_at_mut(half);
        split(left, nodes, 2 * node + 1);
        split(right, nodes, 2 * node + 2);
    }
}
