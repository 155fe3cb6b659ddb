#pragma once

#include "server/content/read/tiled/kit.hpp"

namespace skerry::content::tiled {

/// Whether the file of a land is one of Tiled's maps, whatever its extension.
bool is_map(const Value& file);

/// Whether it is a tileset or a template, which Tiled may save as .json beside its maps.
bool is_accessory(const Value& file);

/// The land file that says what the map does, ready to be checked against `land_form`. Its values are
/// reported by the layer, the object and the property that they came from. Absent if the map's tiles cannot
/// be read.
std::optional<Value> as_land_file(const Value& map, const Form& land_form, Kit& kit);

} // namespace skerry::content::tiled
