#pragma once

#include "server/enemy/defs/read/readers.hpp"

// The keys of patterns, lasting areas and spawns, which are a part of an attack's.

namespace skerry::enemy::defs {

/// What cannot be settled until the attack's kind is known.
struct ShotsDraft {
    std::optional<Anchor> place;
    std::optional<Ticks> lasts;
    std::optional<Ticks> delay;
    const Value* enemy = nullptr;
    std::int32_t count = 1;
    std::optional<std::int32_t> max_alive;
    const Value* pattern = nullptr;
};

void list_shots_keys(Keys& keys, Attack& attack, ShotsDraft& draft);

/// Sets the attack's place, pattern, area and brood. Its kind must be set.
void settle_shots(const ShotsDraft& draft, const Value& written, const Definitions& definitions,
                  Attack& attack, Findings& findings);

/// Lengthens the attack's window to hold its whole pattern, and any area that it holds.
void fit_window_to_shots(const ShotsDraft& draft, const Value& written, Attack& attack);

} // namespace skerry::enemy::defs
