#pragma once

#include "server/content/read/model.hpp"

namespace skerry::content {

/// The tokens written for the clips of getting about.
struct GaitDraft {
    const Value* forward = nullptr;
    const Value* back = nullptr;
    const Value* left = nullptr;
    const Value* right = nullptr;
    const Value* still = nullptr;
    const Value* target_left = nullptr;
    const Value* target_right = nullptr;
};

void list_gait_keys(Keys& keys, GaitDraft& gait);
/// `gait`, with the clips of the tokens that were written.
Gait amended(Gait gait, const GaitDraft& draft, const ClipFinder& clips);

Form behavior_form();
/// Reads an enemy's `behaviors`. Its attacks and its clips must be set.
std::vector<Behavior> read_behaviors(const std::vector<const Value*>& checked, const Enemy& enemy,
                                     const ClipFinder& clips, Findings& findings);

AttackId attack_in(const Enemy& enemy, Slot slot);

} // namespace skerry::content
