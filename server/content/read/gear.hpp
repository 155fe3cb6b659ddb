#pragma once

#include "server/content/read/library.hpp"

// The readers of buildings and purchases.

namespace skerry::content {

/// A sentence or two for players.
constexpr Text description_text{240};

// building.cpp

FileKind building_file();
void add_buildings(const DataFiles& files, Content& content, Findings& findings);

// power.cpp

struct PowerDraft {
    const Value* written = nullptr;
    Power power;
};

void list_power_keys(Keys& keys, PowerDraft& draft);
/// Reports the keys that do nothing for a power of its kind, and a power that does nothing at all.
void check_power(const PowerDraft& draft, Findings& findings);
Quantity<Length> shove_distance();

// purchase.cpp

FileKind purchase_file();
/// The buildings, models and techniques must have been read.
void add_purchases(const DataFiles& files, Content& content, Findings& findings);

} // namespace skerry::content
