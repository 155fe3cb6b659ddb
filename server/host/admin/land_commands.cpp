#include "server/host/admin/commands.hpp"
#include "server/host/host.hpp"
#include "server/host/telemetry/log.hpp"

// These commands change the world. Each does so through the next tick's input, which a capture records.

namespace skerry::host::admin {
namespace {

Outcome reload(Context& context, Arguments /*arguments*/) {
    const std::shared_future<Result<LoadedContent>> loading =
        std::async(std::launch::async, [settings = context.host->settings()] {
            return load_content(settings, read_content_files(settings));
        });
    return once_ready(loading, [&game = context.host->game()](const Result<LoadedContent>& loaded) -> Answer {
        game.reload(loaded);
        if (!loaded) {
            return bad_input(loaded.error().message + "\nthe reload failed; the old data stays");
        }
        return Report::of({{"reloaded", true}, {"warnings", loaded->warnings.size()}});
    });
}

Outcome next_land(Context& context, Arguments /*arguments*/) {
    Game& game = context.host->game();
    log::info("the host ends the docking");
    game.order(sim::Depart{});
    // The land departs on the next tick, and only then is there anything to save.
    return PendingAnswer{[&context, &game, saving = PendingAnswer()]() mutable {
        if (!saving.poll) {
            saving = once_stored(context, "The next land has docked", [&game] {
                return Report::of(
                    {{"land", game.catalogue().land_id}, {"cycle", game.state().docking.cycle}});
            });
        }
        return saving.poll();
    }};
}

} // namespace

std::vector<Command> land_commands() {
    return {
        {"reload", "", "Load the data and the scenario again", {0, 0}, reload},
        {"spawn",
         "ENEMY[+OVERLAY] [COUNT [X Y]]",
         "Place enemies around a point, or the map's middle",
         {1, 4},
         spawn},
        {"next-land", "", "End this docking now", {0, 0}, next_land},
    };
}

} // namespace skerry::host::admin
