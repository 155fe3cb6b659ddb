#pragma once

#include "server/content/content.hpp"
#include "server/content/problem.hpp"

#include <filesystem>
#include <map>
#include <memory>
#include <string>

namespace skerry::content {

/// The format of data files that this release writes. It reads every earlier one too.
constexpr int format_version = 1;

/// The bytes of the data files. Loading depends on nothing else, so equal files give equal content.
struct DataFiles {
    std::map<std::string, std::string> bytes; ///< By name: "enemies/ID.json".
    Problems problems;                        ///< Met while reading them.
};

/// The bundled data, with the files of `overlay`, if one is given, in place of those of the same name.
DataFiles read_data(const std::filesystem::path& overlay = {});

struct Loaded {
    std::shared_ptr<const Content> content; ///< Null if any problem is an error.
    Problems problems;                      ///< Every error and warning, by file and line.
};

Loaded load(const DataFiles& files);

} // namespace skerry::content
