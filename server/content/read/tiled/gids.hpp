#pragma once

#include "server/content/read/tiled/kit.hpp"

namespace skerry::content::tiled {

/// The global tile ids in the `data` of a layer or of one of its chunks, row by row: a list of numbers, or
/// base64 with the layer's `compression`. It must hold exactly `count`, and no more than that is unpacked.
Result<std::vector<std::uint32_t>> read_gids(const Value& data, std::string_view compression,
                                             std::size_t count);

} // namespace skerry::content::tiled
