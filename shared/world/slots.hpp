#pragma once

#include <string_view>

namespace skerry::world {

/// A client predicts with one weapon and one dodge, so each has a slot that nothing else can give it. These
/// names are a part of the protocol: the catalogue's purchases carry them.
constexpr std::string_view weapon_slot = "Weapon";
constexpr std::string_view dodge_slot = "Dodge";

} // namespace skerry::world
