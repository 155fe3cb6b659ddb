#pragma once

#include "server/host/advert.hpp"
#include "server/host/door.hpp"
#include "server/host/game.hpp"
#include "server/host/storage/storage.hpp"
#include "server/host/watcher.hpp"

#include <memory>

namespace skerry::host {

/// A whole server but for its event loop: the caller says what time it is, and when to tick.
class Host {
public:
    /// Loads the data, takes the state directory, listens, and opens the save.
    static Result<std::unique_ptr<Host>, Failure> open(const Settings& settings);

    /// Deals with the datagrams that have arrived.
    void receive(net::Time now) { door_.service(now, *game_); }
    void tick(net::Time now);

    /// Hands the disk's thread what is due, and takes over what it has found. Every tick does this.
    void keep_up_with_storage();
    /// Tries now to get everything onto the disk.
    Storage::Promised<Done> flush();

    /// Tells the players, who hear of it as `receive` goes on, and waits until everything is on the disk.
    Result<Done> stop();
    bool everyone_has_left() const { return door_.transport().peer_count() == 0; }

    /// Where friends on the internet reach the server from now on.
    void set_public_address(const net::Endpoint& address);

    const Settings& settings() const { return settings_; }
    const Advert& advert() const { return advert_; }
    /// A restored save begins another game, at the same address.
    const Game& game() const { return *game_; }
    Game& game() { return *game_; }
    Storage& storage() { return *storage_; }
    Door& door() { return door_; }
    std::intptr_t socket() const { return door_.transport().socket(); }

private:
    Host(Settings settings, std::unique_ptr<Storage> storage, net::Transport transport, Access access,
         const net::KeyLog& key_log);

    void begin_game(Stage stage);
    void advertise_again();

    Settings settings_;
    std::unique_ptr<Storage> storage_;
    Door door_;
    std::optional<Game> game_;
    Advert advert_;
    std::optional<Watcher> watcher_;
};

} // namespace skerry::host
