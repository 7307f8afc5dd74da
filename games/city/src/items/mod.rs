//! Items, whatever holds them, and money.

pub(crate) mod belongings;
pub(crate) mod goods;
pub(crate) mod holder;
pub(crate) mod layout;
pub(crate) mod ledger;
pub(crate) mod orders;
pub(crate) mod panels;
pub(crate) mod pickups;
pub(crate) mod stations;
