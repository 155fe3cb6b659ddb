#pragma once

#include "shared/core/random.hpp"

#include <string>

namespace skerry::fuzz {

/// Puts an extreme in place of a number, swaps a word for another of the text's, or copies or removes a key
/// with its number. JSON stays JSON, so the change reaches the rules behind the parser.
std::string mutate_json(std::string text, Random& random);

} // namespace skerry::fuzz
