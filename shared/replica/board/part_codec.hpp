#pragma once

#include "proto/board_generated.h"
#include "shared/replica/flatbuffer_io.hpp"

namespace skerry::replica {

Offset<proto::BoardPart> write(Builder& builder, const BoardPart& part);
/// Checks all that can be checked without the catalogue and the rest of the board.
BoardPart read(CheckedReader& reader, const proto::BoardPart& wire);

} // namespace skerry::replica
