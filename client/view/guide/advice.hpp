#pragma once

#include "client/view/guide/tutorial.hpp"

namespace skerry::view::guide {

/// Returns the prompt that nothing may hide: the countdown to leaving, or the land's own departure.
std::optional<Prompt> alarm_for(const link::View& view, const Keys& keys);

/// Returns the single most useful prompt for the player's situation. `has_shopped` says whether they have
/// opened the shop since they joined.
std::optional<Prompt> advice_for(const link::View& view, const Keys& keys, const Danger& danger,
                                 const Tutorial& tutorial, bool has_shopped);

} // namespace skerry::view::guide
