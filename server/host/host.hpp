#pragma once

#include "server/host/advert.hpp"
#include "server/host/door.hpp"
#include "server/host/game.hpp"
#include "server/host/state_dir.hpp"
#include "server/host/watcher.hpp"

#include <memory>

namespace skerry::host {

/// A whole server but for its event loop: the caller says what time it is, and when to tick.
class Host {
public:
    /// Loads the data, takes the state directory, listens, and opens the save.
    static Result<std::unique_ptr<Host>, Failure> open(const Settings& settings);

    /// Deals with the datagrams that have arrived.
    void receive(net::Time now) { door_.service(now, game_); }
    void tick(net::Time now);

    /// Tells the players, who hear of it as `receive` goes on. Gives whether all progress is saved.
    bool stop();
    bool everyone_has_left() const { return door_.transport().peer_count() == 0; }

    /// Where friends on the internet reach the server from now on.
    void set_public_address(const net::Endpoint& address);
    /// Call it when the secret may have been rotated.
    void advertise_again();

    const Settings& settings() const { return settings_; }
    const Advert& advert() const { return advert_; }
    const Game& game() const { return game_; }
    Game& game() { return game_; }
    Door& door() { return door_; }
    std::intptr_t socket() const { return door_.transport().socket(); }

private:
    Host(Settings settings, StateDir state_dir, Door door, Stage stage, std::optional<Save> save);

    Settings settings_;
    StateDir state_dir_;
    Door door_;
    Game game_;
    Advert advert_;
    std::optional<Watcher> watcher_;
};

} // namespace skerry::host
