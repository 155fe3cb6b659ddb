#pragma once

#include "server/lab/json_text.hpp"
#include "shared/replica/board/part.hpp"
#include "shared/world/catalogue.hpp"

namespace skerry::lab {

/// Gives the sections that the part holds. A purchase is given by its id if the catalogue is known.
Json board_json(const replica::BoardPart& part, const world::Catalogue* catalogue);

} // namespace skerry::lab
