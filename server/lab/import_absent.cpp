#include "server/lab/commands.hpp"
#include "server/lab/output.hpp"

// This takes the place of import.cpp in a build without libpcap.

namespace skerry::lab {

int import_packets(const ImportOptions& /*options*/) {
    return refuse({"this skerry-lab cannot import packets, because it was built without libpcap"});
}

} // namespace skerry::lab
