#pragma once

#include "server/document/files.hpp"
#include "server/enemy/defs/definitions.hpp"

#include <memory>

namespace skerry::enemy::defs {

struct Loaded {
    std::shared_ptr<const Definitions> definitions; ///< Null if any problem is an error.
    document::Problems problems;                    ///< Every error and warning, by file and line.
};

/// Reads the files in `enemies/`, `overlays/`, `models/`, `voices/` and `techniques/`, and `enemy-ai.json`,
/// `enemy-rules.json` and `statuses.json` if they are there. It passes over any other file.
Loaded load(const document::DataFiles& files);

} // namespace skerry::enemy::defs
