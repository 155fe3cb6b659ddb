#pragma once

#include <string>

namespace skerry::lab {

struct ImportOptions {
    std::string packets;
    std::string key_log;
    std::string output;
    bool force = false;
    std::string client; ///< A name or a number; empty if there is only one.
};

/// Makes a client capture of a packet capture, and gives the exit status.
int import_packets(const ImportOptions& options);

} // namespace skerry::lab
