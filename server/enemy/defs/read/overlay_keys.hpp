#pragma once

#include "server/enemy/defs/read/overlay.hpp"

// The keys that an enemy's own overlays and the shared ones have in common.

namespace skerry::enemy::defs {

struct OverlayDraft {
    Overlay overlay;
    std::vector<const Value*> immune;
    std::vector<const Value*> first_behaviors;
    std::vector<const Value*> attacks;
    const Value* triggers = nullptr;
    const Value* during = nullptr;
};

void list_overlay_keys(Keys& keys, OverlayDraft& draft);

/// The overlay that those keys describe.
Overlay finish_overlay(const OverlayDraft& draft, const std::string& name, const Value& written,
                       Findings& findings);

} // namespace skerry::enemy::defs
