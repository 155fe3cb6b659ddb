#pragma once

#include "server/document/findings.hpp"
#include "server/enemy/defs/read/rig.hpp"

#include <optional>

namespace skerry::enemy::defs {

/// Whether a file among the models is the JSON data of Aseprite's File > Export Sprite Sheet.
bool is_aseprite_export(const document::Value& file);

struct AsepriteExport {
    world::Sheet sheet; ///< Without its pixels, which the simulation does not need.
    Rig rig;            ///< A clip for each tag, and aliases for the tags with ordinary names.
};

/// `id` is the file's name without its extension. Absent if the file has an error.
std::optional<AsepriteExport> read_aseprite_export(const document::Value& file, std::string_view id,
                                                   document::Findings& findings);

} // namespace skerry::enemy::defs
