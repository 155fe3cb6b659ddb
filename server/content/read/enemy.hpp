#pragma once

#include "server/content/read/library.hpp"

namespace skerry::content {

FileKind enemy_file();

/// Checks and reads all that an enemy says and inherits.
Enemy read_enemy(const std::string& id, Value whole, const Library& library, Findings& findings);

/// Finds what faults it can in an enemy whose ancestors are unknown.
void check_enemy_patch(Value patch, Findings& findings);

Several<Object<DropChance>> drop_table();

} // namespace skerry::content
