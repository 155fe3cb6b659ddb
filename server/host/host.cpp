#include "server/host/host.hpp"

#include <fmt/core.h>

#include <random>

namespace skerry::host {
namespace {

/// Opens the save, and sets the stage to carry on from it.
Result<Save> resume(const std::filesystem::path& file, std::optional<std::uint64_t> seed, Stage& stage) {
    auto save = Save::open(file, seed.value_or(std::random_device()()));
    if (!save) {
        return save;
    }
    if (seed && *seed != save->seed()) {
        return Error{
            fmt::format("--seed is {}, but the world saved in {} has seed {}. Leave out --seed to carry "
                        "on with it, or give another --state-dir for a new world",
                        *seed, file.string(), save->seed())};
    }
    sim::Setup& setup = stage.setup;
    const auto harvested = save->harvested(sim::land_for(*stage.content, setup.land, save->cycle()).id);
    if (!harvested) {
        return harvested.error();
    }
    setup.seed = save->seed();
    setup.cycle = save->cycle();
    setup.bank = save->bank();
    setup.harvested = *harvested;
    return save;
}

} // namespace

Result<std::unique_ptr<Host>, Failure> Host::open(const Settings& settings) {
    StageFiles files = read_stage_files(settings);
    auto stage = load_stage(settings, files);
    if (!stage) {
        return bad_input(stage.error().message);
    }
    auto state_dir = StateDir::open(settings.state_dir);
    if (!state_dir) {
        return state_dir.error();
    }
    auto admissions = Admissions::open(state_dir->path());
    if (!admissions) {
        return bad_input(admissions.error().message);
    }
    const auto key_log = net::KeyLog::open(settings.keylog);
    if (!key_log) {
        return bad_input(key_log.error().message);
    }
    auto transport = net::Transport::listen(settings.bind);
    if (!transport) {
        return cannot_run(transport.error().message + ". Choose another --port or --bind");
    }
    // Last, so that a start that fails leaves no world behind whose seed is then fixed.
    std::optional<Save> save;
    if (settings.scenario.empty()) {
        auto resumed = resume(state_dir->save_file(), settings.seed, *stage);
        if (!resumed) {
            return bad_input(resumed.error().message);
        }
        save = std::move(*resumed);
    }

    Door door(std::move(*transport), std::move(*admissions), *key_log);
    std::unique_ptr<Host> host(
        new Host(settings, std::move(*state_dir), std::move(door), std::move(*stage), std::move(save)));
    if (settings.watch) {
        host->watcher_.emplace(settings, std::move(files));
    }
    if (!settings.no_capture) {
        host->game_.start_recording(settings);
    }
    return host;
}

Host::Host(Settings settings, StateDir state_dir, Door door, Stage stage, std::optional<Save> save)
    : settings_(std::move(settings)), state_dir_(std::move(state_dir)), door_(std::move(door)),
      game_(std::move(stage), std::move(save), settings_.max_players, door_) {
    advertise_again();
}

void Host::set_public_address(const net::Endpoint& address) {
    settings_.public_address = address;
    advertise_again();
}

void Host::advertise_again() {
    const net::Secret& secret = door_.admissions().secret();
    const net::Address bound = door_.transport().local_address();
    advert_ = settings_.in_container ? advertise_from_container(secret, bound, settings_.public_address)
                                     : advertise(secret, bound, settings_.public_address, lan_addresses());
}

void Host::tick(net::Time now) {
    receive(now);
    if (const auto reloaded = watcher_ ? watcher_->take() : std::nullopt) {
        game_.reload(*reloaded);
    }
    game_.tick();
    // Unlike ENet's own flush, this carries on past a peer that cannot be sent to.
    receive(now);
}

bool Host::stop() {
    door_.shut();
    const bool admissions_stored = door_.admissions().settle();
    return game_.finish() && admissions_stored;
}

} // namespace skerry::host
