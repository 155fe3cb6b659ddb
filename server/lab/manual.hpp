#pragma once

#include "server/content/read/library.hpp"

#include <string>
#include <vector>

// What the loader's own forms say, written out for editors and for people.

namespace skerry::lab {

/// Those of the data, and the scenario.
std::vector<content::FileKind> all_file_kinds();

/// A JSON Schema of draft 7, the newest that most editors support.
std::string schema_of(const content::FileKind& file);

/// Every key of every kind of file, as Markdown.
std::string key_reference();

} // namespace skerry::lab
