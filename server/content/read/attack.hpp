#pragma once

#include "server/content/read/model.hpp"

namespace skerry::content {

struct TechniqueFile {
    Technique technique;
    std::optional<std::int32_t> player_order; ///< Absent: only enemies use it.
};

FileKind technique_file();
TechniqueFile read_technique(const Value& checked);

Form attack_form();
/// Reads an entry of an enemy's `attacks`.
Attack read_attack(const Value& checked, const Content& content, const ClipFinder& clips, Findings& findings);

} // namespace skerry::content
