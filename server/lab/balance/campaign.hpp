#pragma once

#include "server/balance/trial.hpp"
#include "server/lab/balance/command.hpp"

// The two forms of `balance` that are about the whole game. Each prints its results and gives the exit
// status.

namespace skerry::lab {

int tell_campaign(const std::shared_ptr<const content::Content>& content,
                  const balance::Conditions& conditions, const BalanceOptions& options);

int tell_bounds(const std::shared_ptr<const content::Content>& content, balance::Conditions conditions,
                std::uint32_t threads, const BalanceOptions& options);

} // namespace skerry::lab
