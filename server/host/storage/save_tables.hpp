#pragma once

#include "server/host/storage/database.hpp"
#include "server/host/storage/save.hpp"

// These functions hold all the SQL of a save. Each leaves any fault in the database for its caller to take.

namespace skerry::host::save_tables {

/// Makes the tables of a new world, at the current version.
void create(Database& database, std::uint64_t seed);
/// Brings the tables of an earlier version up to the current one.
void migrate(Database& database, std::int64_t version, std::span<const Admission> admitted);
/// Reads all that the tables of that version hold, and so finds any missing table or column.
WorldProgress read(Database& database, std::int64_t version);
void apply(Database& database, const Save::Change& change);

} // namespace skerry::host::save_tables
