#pragma once

#include "proto/catalogue_generated.h"
#include "shared/replica/flatbuffer_io.hpp"

// The part of the catalogue's codec that carries sprite sheets.

namespace skerry::replica {

Offset<proto::Sheet> write_sheet(Builder& builder, const world::Sheet& sheet);
Offset<proto::SheetUse> write_sheet_use(Builder& builder, const std::optional<world::SheetUse>& use);

/// The pixels stay packed, so a client that draws nothing never pays for them.
world::Sheet read_sheet(CheckedReader& reader, const proto::Sheet& wire);
std::optional<world::SheetUse> read_sheet_use(CheckedReader& reader, const proto::SheetUse* wire);
/// Checks the limits on all sheets together, and each model's use of one.
void check_sheets(CheckedReader& reader, const world::Catalogue& catalogue);

} // namespace skerry::replica
