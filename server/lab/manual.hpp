#pragma once

#include "server/content/read/library.hpp"

#include <string>
#include <vector>

// These functions turn the loader's own tables of keys into schemas for editors and a reference for people.

namespace skerry::lab {

/// Gives every kind of data file, and the scenario.
std::vector<document::FileKind> all_file_kinds();

/// Writes a JSON Schema of draft 7, the newest that most editors support.
std::string schema_of(const document::FileKind& file);

/// Lists every key of every kind of file, as Markdown.
std::string key_reference();

} // namespace skerry::lab
