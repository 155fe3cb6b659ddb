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

/// Puts the files of `overlay` in place of those of the same name.
void lay_over(std::map<std::string, std::string>& files, std::map<std::string, std::string> overlay);

/// The files in the directory's `scenarios/`, if it has that folder.
document::DataFiles read_scenario_folder(const std::filesystem::path& dir);

/// Reads a file that a command line names. Unlike a data file it may be a pipe, as `/dev/stdin` often is,
/// which is given a few seconds to end.
Result<std::string> read_named_file(const std::filesystem::path& file);

struct Loaded {
    std::shared_ptr<const Content> content; ///< Null if any problem is an error.
    document::Problems problems;            ///< Every error and warning, by file and line.
};

Loaded load(const document::DataFiles& files);

} // namespace skerry::content
