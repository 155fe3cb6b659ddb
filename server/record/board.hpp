#pragma once

#include "server/sim/campaign.hpp"

namespace skerry::record {

/// The campaign as players see it. The world knows no names, so those of the players are given, by seat; it
/// has no name of its own, and its summary has rows only for the seats that still have their characters.
world::Board board_of(const sim::World& world, std::span<const std::string> names = {});

/// One of the last step's notices as a sentence.
std::string words_for(const sim::World& world, const sim::Notice& notice,
                      std::span<const std::string> names = {});

} // namespace skerry::record
