#pragma once

#include "shared/net/ending.hpp"
#include "shared/net/identity.hpp"
#include "shared/net/invite.hpp"
#include "shared/net/key_log.hpp"
#include "shared/net/wire.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace skerry::net {

struct JoinRequest {
    Invite invite;
    Identity identity = Identity::fresh();
    std::string name;
    KeyLog key_log;
    /// How long to keep trying before there is "no answer".
    Milliseconds patience{8000};
    /// Where what is learned about servers is kept. With none, nothing outlasts the program.
    std::filesystem::path profile;
};

class Pin;

/// How long a joined client goes without a sealed message before its connection counts as lost.
constexpr Milliseconds server_silence_limit{3000};

/// A client's one connection to a server, from name look-up to its end. To resume a seat, make another with
/// the same identity and the same `pin`. Dropping it without `quit` is like a crash: the seat is held. Use it
/// from one thread at a time.
class Connection {
public:
    /// With no pin, it reads the one in the request's profile.
    Connection(JoinRequest request, Time now, std::shared_ptr<Pin> pin = nullptr);
    ~Connection();
    Connection(Connection&& other) noexcept;
    Connection& operator=(Connection&& other) noexcept;

    /// Moves the connection along without blocking, and gives the game's messages that have arrived. Call it
    /// at least a few times a second; that alone keeps the character in the world.
    std::vector<Message> poll(Time now);
    /// Blocks until there may be something to poll, or for `limit`.
    void wait(Milliseconds limit);

    /// Sends at once, on the reliable or the unsequenced channel. Does nothing unless `joined`.
    void send(Channel channel, ByteView message);
    /// Gives up the seat. Blocks until the server has heard, for a second at most.
    void quit();

    /// From the server's first message until the end.
    bool joined() const;
    const std::optional<Ending>& ending() const;
    /// Whether connecting again may do better: the path failed, or what ended it was an answer that anyone on
    /// the path could have forged.
    bool worth_retrying() const;
    /// What has been learned of the server.
    const std::shared_ptr<Pin>& pin() const;
    /// Troubles on this machine that the player should hear of, each given once.
    std::vector<std::string> take_warnings();
    Statistics statistics() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::net
