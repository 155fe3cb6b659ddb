#pragma once

#include "server/content/read/model.hpp"

namespace skerry::content {

/// An attack's timing as it was written: in seconds, in fractions of its clip, or some of each.
struct TimelineDraft {
    std::optional<Ticks> telegraph;
    std::optional<Ticks> active;
    std::optional<Ticks> recovery;
    Range<Ratio> window{{350}, {600}};
    const Value* clip = nullptr;
    const Value* segments = nullptr;
    std::vector<const Value*> windup_clips;
};

void list_timeline_keys(Keys& keys, TimelineDraft& draft);

/// Finds the attack's clips and fixes its timeline in ticks. Its name and kind must be set.
void lay_out_timeline(const TimelineDraft& draft, const ClipFinder& clips, Attack& attack);

} // namespace skerry::content
