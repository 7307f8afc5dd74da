//! The town's colours: warm stone and pastel walls, with cool glass downtown.

use tickhost_level::Color;

const fn rgb(hex: u32) -> Color {
    Color([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8])
}

pub(super) const MEADOW: Color = rgb(0x7fb069);
pub(super) const LAWN: Color = rgb(0x8cc06d);
pub(super) const HEDGE: Color = rgb(0x4c8450);
pub(super) const PAVEMENT: Color = rgb(0xcfc9bd);
pub(super) const PLAZA: Color = rgb(0xe6d3b3);
pub(super) const STONE: Color = rgb(0xb3a690);
pub(super) const CONCRETE: Color = rgb(0x8d9199);
pub(super) const SAND: Color = rgb(0xc2b280);
pub(super) const WATER: Color = rgb(0x3fa7c9);
pub(super) const BRIDGE_STEEL: Color = rgb(0xd9523f);
pub(super) const WHITE: Color = rgb(0xf3efe6);

pub(super) const TOWERS: &[Color] =
    &[rgb(0x7fa8c9), rgb(0x5f86a8), rgb(0xa9c7d6), rgb(0xe4e0d5), rgb(0x6fa8a6), rgb(0xd8b892)];
pub(super) const TERRACES: &[Color] =
    &[rgb(0xd98a6a), rgb(0xe9c482), rgb(0xefe3cd), rgb(0xc4695a), rgb(0x9dbbb0), rgb(0xe2a988)];
pub(super) const HOUSES: &[Color] =
    &[rgb(0xf4e9d4), rgb(0xf2d08f), rgb(0xeab5a0), rgb(0xb9d3dd), rgb(0xc6d8b4), rgb(0xf3efe6)];
pub(super) const LEAVES: &[Color] =
    &[rgb(0x4f9a52), rgb(0x68ad55), rgb(0x3f8557), rgb(0x86b94f), rgb(0x5aa35f), rgb(0xd9a441)];
pub(super) const BLOSSOM: &[Color] = &[rgb(0xf2b3c6), rgb(0xeea0b8), rgb(0xf7cdd8)];
pub(super) const LAVA: Color = rgb(0xff5a1f);
pub(super) const MUD: Color = rgb(0x6b4f35);
pub(super) const POLICE: Color = rgb(0x3d5a8f);
pub(super) const SHEDS: &[Color] = &[rgb(0x7d8a8c), rgb(0x9a9484), rgb(0x6c7f93), rgb(0xa3715a)];
pub(super) const CONTAINERS: &[Color] =
    &[rgb(0xb5482f), rgb(0x2f6c9e), rgb(0xe0a526), rgb(0x3f7d5a), rgb(0xd8d4c8)];
