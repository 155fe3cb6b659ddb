#pragma once

#include "server/content/content.hpp"
#include "server/document/files.hpp"

#include <filesystem>
#include <memory>

namespace skerry::content {

/// The data files of one directory, without the bundled ones.
document::DataFiles read_directory(const std::filesystem::path& dir);

/// The bundled data, with the files of `overlay`, if one is given, in place of those of the same name.
document::DataFiles read_data(const std::filesystem::path& overlay = {});

struct Loaded {
    std::shared_ptr<const Content> content; ///< Null if any problem is an error.
    document::Problems problems;            ///< Every error and warning, by file and line.
};

Loaded load(const document::DataFiles& files);

} // namespace skerry::content
