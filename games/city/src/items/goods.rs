//! A room's list of items: the common ones, its game file's, and those that a tag is added to.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tickhost_level::Fault;

use crate::schema::Weapon;

/// Both are counted from one, and zero is none.
pub(crate) type Item = u16;
pub(crate) type Tag = u16;

pub(crate) const CASH: Item = 1;
pub(crate) const PHONE: Item = 2;
pub(crate) const MAX_PRICE: u32 = 1_000_000;
const MAX_ITEMS: usize = 4096;
const MAX_TAGS: usize = 16;
const MAX_WORD_BYTES: usize = 100;

static COMMON: LazyLock<Vec<ItemDef>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../items.json")).expect("the common items are valid")
});
static NOTHING: LazyLock<ItemDef> = LazyLock::new(ItemDef::default);

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ItemDef {
    /// It counts as one of its tags.
    pub(crate) id: String,
    pub(crate) name: String,
    /// The most in one slot.
    pub(crate) stack: u16,
    pub(crate) tags: Vec<String>,
    pub(crate) price: u32,
    pub(crate) weapon: Weapon,
    /// The health that using it gives back.
    pub(crate) heals: u8,
    /// Whether it is a mission's, which the rules may have the dead drop.
    pub(crate) mission: bool,
}

impl Default for ItemDef {
    fn default() -> Self {
        let (id, name, tags) = Default::default();
        Self {
            id,
            name,
            stack: 1,
            tags,
            price: 10,
            weapon: Weapon::Fists,
            heals: 0,
            mission: false,
        }
    }
}

impl ItemDef {
    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.id == tag || self.tags.iter().any(|it| it == tag)
    }
}

#[derive(Serialize)]
pub(crate) struct Goods {
    items: Vec<ItemDef>,
    /// Those that locks answer to.
    tags: Vec<String>,
}

impl Goods {
    pub(crate) fn new(own: &[ItemDef]) -> Result<Self, Fault> {
        Fault::unless_within("items (its length)", own.len(), 0..=MAX_ITEMS / 4)?;
        let mut goods = Self { items: COMMON.clone(), tags: Vec::new() };
        for (index, item) in own.iter().enumerate() {
            goods.check(item).map_err(|fault| fault.under(format_args!("items[{index}]")))?;
            let name = if item.name.is_empty() { &item.id } else { &item.name }.clone();
            goods.items.push(ItemDef { name, ..item.clone() });
        }
        Ok(goods)
    }

    fn check(&self, item: &ItemDef) -> Result<(), Fault> {
        if item.id.is_empty() || item.id.contains(':') {
            return Err(Fault::new(
                "id",
                "it is empty, or has a colon",
                "give a word such as \"ruby\"",
            ));
        } else if self.find(&item.id).is_some() {
            return Err(Fault::new(
                "id",
                format!("{:.40?} is an item already", item.id),
                "choose another",
            ));
        }
        Fault::unless_within("tags (their number)", item.tags.len(), 0..=MAX_TAGS)?;
        let tags = item.tags.iter().map(|tag| ("tags", tag));
        for (key, text) in [("id", &item.id), ("name", &item.name)].into_iter().chain(tags) {
            Fault::unless_within(&format!("{key} (its bytes)"), text.len(), 0..=MAX_WORD_BYTES)?;
        }
        Fault::unless_within("stack", item.stack, 1..=60_000)?;
        Fault::unless_within("price", item.price, 0..=MAX_PRICE)
    }

    pub(crate) fn get(&self, item: Item) -> &ItemDef {
        self.items.get(usize::from(item).wrapping_sub(1)).unwrap_or(&NOTHING)
    }

    pub(crate) fn find(&self, id: &str) -> Option<Item> {
        self.items.iter().position(|it| it.id == id).map(|index| index as Item + 1)
    }

    /// An item by its id, or by `id:tag` for one that has that tag too. `key` is the place to name in a fault.
    pub(crate) fn resolve(&mut self, key: &str, name: &str) -> Result<Item, Fault> {
        if let Some(item) = self.find(name) {
            return Ok(item);
        }
        let (id, tag) = name.split_once(':').unwrap_or((name, ""));
        let Some(plain) = self.find(id).filter(|&item| item > PHONE) else {
            let known = self.items.iter().map(|it| &*it.id).filter(|id| !id.contains(':'));
            let fix = format!("use one of {}", known.take(40).collect::<Vec<_>>().join(", "));
            return Err(Fault::new(key, format!("there is no item {name:.40?}"), fix));
        };
        Fault::unless_within(
            &format!("{key} (the kinds of item)"),
            self.items.len(),
            0..=MAX_ITEMS,
        )?;
        Fault::unless_within(&format!("{key} (its tag's bytes)"), tag.len(), 1..=MAX_WORD_BYTES)?;
        let mut def = self.get(plain).clone();
        (def.id, def.name) = (name.to_owned(), format!("{} ({tag})", def.name));
        def.tags.extend([id, tag].map(str::to_owned));
        self.items.push(def);
        Ok(self.items.len() as Item)
    }

    pub(crate) fn tag(&mut self, name: Option<&String>) -> Tag {
        let Some(name) = name else { return 0 };
        let index = self.tags.iter().position(|it| it == name).unwrap_or_else(|| {
            self.tags.push(name.clone());
            self.tags.len() - 1
        });
        index as Tag + 1
    }

    /// One that has been added already.
    pub(crate) fn find_tag(&self, name: Option<&String>) -> Tag {
        self.tags.iter().position(|it| Some(it) == name).map_or(0, |index| index as Tag + 1)
    }

    /// It is empty for no tag.
    pub(crate) fn tag_name(&self, tag: Tag) -> &str {
        self.tags.get(usize::from(tag).wrapping_sub(1)).map_or("", |it| it)
    }
}
