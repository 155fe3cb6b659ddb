#pragma once

#include "server/content/load.hpp"

#include <map>
#include <string>

namespace skerry::test {

using Files = std::map<std::string, std::string>;

/// The bundled data with these files laid over it.
content::Loaded load_with(const Files& files);

/// Every problem with that data, one to a line.
std::string problems_with(const Files& files);

/// The file of the enemy `probe`. The given keys start on its line 3.
Files probe_with(const std::string& keys, const std::string& model = "rusher");

/// The enemy `probe` of that data, which must load.
enemy::defs::Enemy probe_in(const Files& files);

} // namespace skerry::test
