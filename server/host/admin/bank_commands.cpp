#include "server/host/admin/commands.hpp"
#include "server/host/host.hpp"
#include "server/host/telemetry/log.hpp"
#include "shared/net/secure/crypto.hpp"

#include <fmt/chrono.h>

namespace skerry::host::admin {
namespace {

Outcome shares(Context& context, Arguments /*arguments*/) {
    const PlayerRecords& records = context.host->game().records();
    std::vector<Fields> rows;
    for (const auto& [identity, record] : records.all()) {
        if (record.share > 0) {
            const std::tm seen = fmt::gmtime(std::chrono::system_clock::to_time_t(record.last_seen));
            rows.push_back({{"name", record.name},
                            {"share", record.share},
                            {"kept", !records.is_present(identity)},
                            {"last_seen", fmt::format("{:%Y-%m-%d}", seen)},
                            {"identity", net::to_hex(identity)}});
        }
    }
    return Report::table(rows, "Nobody has a share of the bank.");
}

Outcome release_shares(Context& context, Arguments /*arguments*/) {
    Game& game = context.host->game();
    const std::int64_t released = game.records().kept_back();
    game.release_absent_shares();
    log::info("the host releases {} that was kept for absent players", released);
    return once_stored(context, "The shares are released",
                       [released] { return Report::of({{"released", released}}); });
}

} // namespace

std::vector<Command> bank_commands() {
    return {
        {"shares", "", "Who brought what is in the bank, and what is kept for the absent", {0, 0}, shares},
        {"release-shares", "", "Let the party spend what is kept for absent players", {0, 0}, release_shares},
    };
}

} // namespace skerry::host::admin
