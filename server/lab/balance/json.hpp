#pragma once

#include "server/balance/trial.hpp"
#include "server/lab/json_text.hpp"

namespace skerry::lab {

/// The keys with which all of the JSON of `balance` begins. A folder that is "" is the bundled data, or none.
Json json_heading(const balance::Conditions& conditions, const std::string& data,
                  const std::string& versus = "");

} // namespace skerry::lab
