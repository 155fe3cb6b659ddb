#include "server/host/host.hpp"

#include "shared/net/private_file.hpp"

#include <fmt/core.h>

#include <random>

namespace skerry::host {
namespace {

Result<SavedWorld, Failure> open_world(const Settings& settings, const Access& access) {
    auto world = SavedWorld::open(settings.state_dir, settings.seed.value_or(std::random_device()()),
                                  access.book.entries);
    if (world && settings.seed && *settings.seed != world->stored().progress().seed) {
        return bad_input(
            fmt::format("--seed is {}, but the world saved in {} has seed {}. Leave out --seed to "
                        "carry on with it, or give another --state-dir for a new world",
                        *settings.seed, settings.state_dir.string(), world->stored().progress().seed));
    }
    return world;
}

Stage carrying_on_from(const WorldProgress& progress, Stage stage) {
    sim::Setup& setup = stage.setup;
    const auto harvested =
        progress.harvested.find(sim::land_for(*stage.content, setup.land, progress.cycle).id);
    setup.seed = progress.seed;
    setup.cycle = progress.cycle;
    setup.bank = progress.bank;
    setup.harvested = harvested == progress.harvested.end() ? std::vector<Vec2>{} : harvested->second;
    return stage;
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
    net::remove_drafts_in(settings.state_dir);
    net::remove_drafts_in(settings.state_dir / "backups");
    auto access_files = AccessFiles::open(settings.state_dir);
    if (!access_files) {
        return bad_input(access_files.error().message);
    }
    if (const auto written = access_files->write(); !written) {
        return cannot_run(written.error().message);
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
    std::optional<SavedWorld> world;
    if (settings.scenario.empty()) {
        auto opened = open_world(settings, access_files->wanted());
        if (!opened) {
            return opened.error();
        }
        *stage = carrying_on_from(opened->stored().progress(), *stage);
        world = std::move(*opened);
    }

    Access access = access_files->wanted();
    auto storage =
        std::make_unique<Storage>(std::move(*state_dir), std::move(*access_files), std::move(world));
    std::unique_ptr<Host> host(
        new Host(settings, std::move(storage), std::move(*transport), std::move(access), *key_log));
    host->begin_game(std::move(*stage));
    if (settings.watch) {
        host->watcher_.emplace(settings, std::move(files));
    }
    return host;
}

Host::Host(Settings settings, std::unique_ptr<Storage> storage, net::Transport transport, Access access,
           const net::KeyLog& key_log)
    : settings_(std::move(settings)), storage_(std::move(storage)),
      door_(std::move(transport),
            Admissions(std::move(access),
                       [this](const net::PublicKey& identity) {
                           return game_->party().seats().seat_of(identity).has_value();
                       }),
            key_log) {
    advertise_again();
}

void Host::begin_game(Stage stage) {
    game_.emplace(std::move(stage), settings_, settings_.scenario.empty() ? storage_.get() : nullptr, door_);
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
    advert_.name_server(door_.admissions().server_identity().public_key());
}

void Host::tick(net::Time now) {
    receive(now);
    keep_up_with_storage();
    if (const auto reloaded = watcher_ ? watcher_->take() : std::nullopt) {
        game_->reload(*reloaded);
    }
    game_->tick();
    // Unlike ENet's own flush, this carries on past a peer that cannot be sent to.
    receive(now);
}

void Host::keep_up_with_storage() {
    Admissions& admissions = door_.admissions();
    Storage::Replacements found = storage_->take_replacements();
    if (found.access) {
        admissions.take_over(std::move(*found.access), found.access_was_unsaved);
        const Seats& seats = game_->party().seats();
        for (const replica::Member& member : seats.roster().members) {
            if (admissions.is_banned(seats.identity(member.seat))) {
                game_->expel(member.seat, {net::EndReason::banned});
            }
        }
    }
    if (found.world) {
        // The players' clients take this for a lost connection, and come back to the new world by themselves.
        door_.hang_up_all();
        begin_game(carrying_on_from(*found.world, game_->stage()));
    }
    if (std::optional<Access> due = admissions.take_due()) {
        storage_->store(std::move(*due));
    }
    admissions.note_stored(storage_->status().secret);
    if (found.access || admissions.secret() != advert_.invite.secret) {
        advertise_again();
    }
}

Storage::Promised<Done> Host::flush() {
    door_.admissions().settle();
    keep_up_with_storage();
    return storage_->flush();
}

Result<Done> Host::stop() {
    door_.shut();
    flush();
    game_->finish_recording();
    return storage_->finish();
}

} // namespace skerry::host
