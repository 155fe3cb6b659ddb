#pragma once

#include "client/view/guide/tutorial.hpp"

namespace skerry::view::guide {

/// Returns the prompt that nothing may hide: the countdown to leaving, or the land's own departure.
std::optional<Prompt> alarm_for(const link::View& view, const Keys& keys);

/// What the player is told. A lesson has a line of its own, so it never hides news of the party.
struct Advice {
    std::optional<Prompt> notice;
    std::optional<Prompt> lesson;
};

/// `new_gear` is a purchase that the player could equip, and has not yet seen in the shop.
Advice advice_for(const link::View& view, const Keys& keys, const Danger& danger, const Tutorial& tutorial,
                  std::optional<world::PurchaseId> new_gear);

} // namespace skerry::view::guide
