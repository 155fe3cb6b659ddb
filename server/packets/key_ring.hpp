#pragma once

#include "shared/core/result.hpp"
#include "shared/net/seal.hpp"

#include <map>
#include <string_view>

namespace skerry::packets {

/// The keys of a key log, by the client's ephemeral key.
using KeyRing = std::map<net::Key, net::SessionKeys>;

/// Passes over lines that it cannot read, as a full disk or a later release may leave. An error if that is
/// all of them.
Result<KeyRing> parse_key_log(std::string_view text);

} // namespace skerry::packets
