#include "server/host/host.hpp"

#include "server/host/storage/worlds.hpp"
#include "shared/platform/private_file.hpp"

#include <random>

namespace skerry::host {
namespace {

Result<SavedWorld, Failure> open_world(const Settings& settings, const WorldFolder& folder,
                                       const Access& access) {
    platform::remove_drafts_in(folder.path);
    platform::remove_drafts_in(folder.path / "backups");
    auto world =
        SavedWorld::open(folder.path, settings.seed.value_or(std::random_device()()), access.list.entries);
    if (!world) {
        const bool advises = world.error().exit_status == core::exit_status::bad_input;
        const bool is_first = folder.path == settings.state_dir;
        return Failure{world.error().message +
                           (advises && !is_first ? ". An admin command needs this world's --world too" : ""),
                       world.error().exit_status};
    }
    const WorldProgress& progress = world->stored().progress();
    if (settings.seed && *settings.seed != progress.seed) {
        return bad_input(
            fmt::format("--seed is {}, but the world saved in {} has seed {}. Leave out --seed to "
                        "carry on with it, or give another --world for a new one",
                        *settings.seed, folder.path.string(), progress.seed));
    }
    if (settings.difficulty && *settings.difficulty != progress.difficulty) {
        world->add(std::vector<Save::Change>{Save::Advanced{progress.campaign, *settings.difficulty}});
        if (const Result<Done> written = world->write(); !written) {
            return cannot_run(written.error().message);
        }
    }
    return world;
}

} // namespace

Result<std::unique_ptr<Host>, Failure> Host::open(const Settings& settings) {
    ContentFiles files = read_content_files(settings);
    auto loaded = load_content(settings, files);
    if (!loaded) {
        return bad_input(loaded.error().message);
    }
    auto state_dir = StateDir::open(settings.state_dir);
    if (!state_dir) {
        return state_dir.error();
    }
    platform::remove_drafts_in(settings.state_dir);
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
    // The world is opened last, so that a failed start leaves no world behind whose seed is then fixed.
    std::optional<SavedWorld> world;
    if (settings.scenario.empty()) {
        const WorldFolder folder = find_world(settings.state_dir, settings.world);
        auto opened = open_world(settings, folder, access_files->wanted());
        if (!opened) {
            return opened.error();
        }
        *loaded = resumed_from(opened->stored().progress(), settings, *loaded);
        loaded->world_name = folder.name;
        world = std::move(*opened);
    }

    Access access = access_files->wanted();
    auto storage =
        std::make_unique<Storage>(std::move(*state_dir), std::move(*access_files), std::move(world));
    std::unique_ptr<Host> host(
        new Host(settings, std::move(storage), std::move(*transport), std::move(access), *key_log));
    host->begin_game(std::move(*loaded));
    if (settings.watch) {
        host->watcher_.emplace(settings, std::move(files));
    }
    return host;
}

Host::Host(Settings settings, std::unique_ptr<Storage> storage, net::Transport transport, Access access,
           const net::KeyLog& key_log)
    : settings_(std::move(settings)), storage_(std::move(storage)),
      gateway_(std::move(transport),
               AccessControl(std::move(access),
                             [this](const net::PublicKey& identity) { return game_->has_seat(identity); }),
               key_log),
      reach_keeper_(settings_, gateway_.transport().local_address()) {
    update_invite();
}

void Host::begin_game(LoadedContent loaded) {
    ++games_begun_;
    game_.emplace(std::move(loaded), settings_, settings_.scenario.empty() ? storage_.get() : nullptr,
                  gateway_);
}

void Host::set_public_address(const net::Endpoint& address) {
    reach_keeper_.set_public_address(address);
    update_invite();
}

void Host::update_invite() {
    const AccessControl& access_control = gateway_.access_control();
    addresses_ = advertise(reach_keeper_.reach(), access_control.secret(),
                           net::Fingerprint::of(access_control.server_identity().public_key()));
}

void Host::tick(core::Time now) {
    receive(now);
    sync_with_storage();
    if (reach_keeper_.update(now, gateway_)) {
        update_invite();
    }
    if (const auto reloaded = watcher_ ? watcher_->take() : std::nullopt) {
        game_->reload(*reloaded);
    }
    game_->tick();
    // Unlike ENet's own flush, this carries on past a peer that cannot be sent to.
    receive(now);
}

void Host::sync_with_storage() {
    AccessControl& access_control = gateway_.access_control();
    Storage::Replacements found = storage_->take_replacements();
    if (found.access) {
        access_control.adopt(std::move(*found.access), found.access_was_unsaved);
        const Seats& seats = game_->party().seats();
        for (const replica::Member& member : seats.roster().members) {
            if (access_control.is_banned(seats.identity(member.seat))) {
                game_->expel(member.seat, {net::EndReason::banned});
            }
        }
    }
    if (found.world) {
        // The players' clients take this for a lost connection, and come back to the new world by themselves.
        gateway_.hang_up_all();
        begin_game(resumed_from(*found.world, settings_, game_->loaded()));
    }
    if (std::optional<Access> due = access_control.take_due()) {
        storage_->store(std::move(*due));
    }
    access_control.note_stored(storage_->status().secret);
    if (found.access || access_control.secret() != addresses_.invite.secret) {
        update_invite();
    }
}

Storage::Future<Done> Host::flush() {
    game_->save_now();
    gateway_.access_control().mark_for_storing();
    sync_with_storage();
    return storage_->flush();
}

Result<Done> Host::stop() {
    gateway_.shut();
    flush();
    game_->finish_recording();
    return storage_->finish();
}

} // namespace skerry::host
