#pragma once

// These are the differences between systems that no function can hide, and that other code must allow for.

namespace skerry::platform {

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

/// Windows will not rename, replace or remove a file that SQLite or a stream has open.
constexpr bool can_move_open_files = !is_windows;
/// A server that restarts needs SO_REUSEADDR on Linux. On Windows it would let two servers share a port.
constexpr bool listeners_reuse_addresses = !is_windows;

constexpr const char* server_program_name = is_windows ? "skerry-server.exe" : "skerry-server";

} // namespace skerry::platform
