#include "server/lab/commands.hpp"

#include "server/lab/output.hpp"
#include "server/pcap_import/import.hpp"
#include "shared/core/program.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace skerry::lab {
namespace {

Result<pcap_import::KeyRing> read_key_log(const std::string& file) {
    const std::ifstream stream(file);
    if (!stream) {
        return Error{
            fmt::format("cannot read the key log {}: {}", file, std::generic_category().message(errno))};
    }
    std::ostringstream text;
    text << stream.rdbuf();
    const Result<pcap_import::KeyRing> keys = pcap_import::parse_key_log(text.str());
    return keys ? keys : Error{fmt::format("{}: {}", file, keys.error().message)};
}

Result<pcap_import::Imported> try_import(const ImportOptions& options) {
    if (std::error_code no_such_file; std::filesystem::is_other(options.packets, no_such_file)) {
        return Error{
            fmt::format("{} is not a file. The packets are read twice, so save them first", options.packets)};
    }
    const Result<pcap_import::KeyRing> keys = read_key_log(options.key_log);
    if (!keys) {
        return keys.error();
    }
    return pcap_import::import_client(std::filesystem::path(options.packets), *keys, options.client,
                                      options.output, {options.force, {options.packets, options.key_log}});
}

} // namespace

int import_packets(const ImportOptions& options) {
    const Result<pcap_import::Imported> imported = try_import(options);
    if (!imported) {
        return refuse(imported.error());
    }
    for (const std::string& warning : imported->warnings) {
        fmt::print(stderr, "warning: {}: {}\n", options.packets, warning);
    }
    return report_output(options.output,
                         fmt::format("{}: {} to {}, over {}", options.output,
                                     counted(imported->messages, "message"), imported->client.name,
                                     counted(imported->client.connections.size(), "connection")));
}

} // namespace skerry::lab
