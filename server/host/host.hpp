#pragma once

#include "server/host/access/gateway.hpp"
#include "server/host/reach/invite_addresses.hpp"
#include "server/host/reach/reach_keeper.hpp"
#include "server/host/session/game.hpp"
#include "server/host/session/loaded_content.hpp"
#include "server/host/storage/storage.hpp"

#include <memory>

namespace skerry::host {

/// The whole server except for its event loop. The caller supplies the time, and says when to tick.
class Host {
public:
    /// Loads the data, takes the state directory, listens, and opens the save.
    static Result<std::unique_ptr<Host>, Failure> open(const Settings& settings);

    /// Handles the datagrams that have arrived.
    void receive(core::Time now) { gateway_.service(now, *game_); }
    void tick(core::Time now);

    /// Gives the storage thread what needs writing, and adopts any replaced files. Every tick does this.
    void sync_with_storage();
    /// Asks the storage thread to write everything now.
    Storage::Future<Done> flush();

    /// Disconnects the players, who hear of it as `receive` goes on, and waits until everything is saved.
    Result<Done> stop();
    bool everyone_has_left() const { return gateway_.transport().peer_count() == 0; }

    /// Changes the address in the invite, at which friends on the internet reach the server.
    void set_public_address(const net::Endpoint& address);

    const Settings& settings() const { return settings_; }
    const InviteAddresses& addresses() const { return addresses_; }
    /// Restoring a save replaces the game with a new one at the same address in memory.
    const Game& game() const { return *game_; }
    Game& game() { return *game_; }
    /// This tells a game from the one that it replaced.
    std::uint32_t games_begun() const { return games_begun_; }
    Storage& storage() { return *storage_; }
    Gateway& gateway() { return gateway_; }
    std::intptr_t socket() const { return gateway_.transport().socket(); }

private:
    Host(Settings settings, std::unique_ptr<Storage> storage, net::Transport transport, Access access,
         const net::KeyLog& key_log);

    void begin_game(LoadedContent loaded);
    void update_invite();

    Settings settings_;
    std::unique_ptr<Storage> storage_;
    Gateway gateway_;
    ReachKeeper reach_keeper_;
    std::optional<Game> game_;
    std::uint32_t games_begun_ = 0;
    InviteAddresses addresses_;
    std::optional<ContentWatcher> watcher_;
};

} // namespace skerry::host
