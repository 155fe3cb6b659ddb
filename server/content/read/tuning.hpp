#pragma once

#include "server/content/read/library.hpp"

#include <span>

namespace skerry::content {

/// One of the files that each hold a part of the tuning.
struct TuningFile {
    std::string_view file;
    Object<Tuning> notation;

    FileKind kind() const;
};

std::span<const TuningFile> tuning_files();

void read_tuning(const TuningFile& file, const Value& checked, Tuning& tuning, Findings& findings);

} // namespace skerry::content
