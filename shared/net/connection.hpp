#pragma once

#include "shared/net/route/way_finder.hpp"
#include "shared/net/secure/handshake.hpp"
#include "shared/net/secure/key_log.hpp"
#include "shared/net/secure/server_pin.hpp"
#include "shared/net/transport.hpp"

#include <utility>

namespace skerry::net {

/// Everything that a client needs in order to join a server.
struct JoinRequest {
    Invite invite;
    Identity identity = Identity::fresh();
    std::string name;
    KeyLog key_log;
    /// How long to keep trying before the connection ends with `no_answer`.
    Milliseconds patience{8000};
    /// The folder in which server pins are stored. If it is empty, pins are kept only in memory.
    std::filesystem::path profile;
};

/// A joined client treats its connection as lost after this long without a sealed message.
constexpr Milliseconds server_silence_limit{3000};

/// A client's connection to a server: it finds the invite's ways in, shakes hands, and then carries the
/// game's messages. All ways are dialled at once, but only the first to connect shakes hands, because two
/// handshakes with one server would replace each other. After that the connection moves to whichever way is
/// best.
///
/// Destroying a connection without `quit` looks like a crash, so the server holds the seat. A new connection
/// with the same identity and `pin` resumes that seat. Use a connection from one thread at a time.
class Connection {
public:
    /// If `pin` is null, the pin is read from the request's profile.
    Connection(JoinRequest request, Time now, std::shared_ptr<ServerPin> pin = nullptr);

    /// Does all pending network work without blocking, and returns the game's messages that have arrived.
    /// Calling this a few times a second is enough to keep the character in the world.
    std::vector<Message> poll(Time now);
    /// Blocks until there may be something to poll, or until `limit` has passed.
    void wait(Milliseconds limit);

    /// Sends at once, on the reliable or the unsequenced channel. Does nothing unless `joined`.
    void send(Channel channel, ByteView message);
    /// Gives up the seat. Blocks for up to a second, until the server has received the goodbye.
    void quit();
    /// Sends the goodbye and starts that second, without blocking. Only `quit` may follow.
    void begin_quitting();

    /// True from the server's first game message until the connection ends.
    bool joined() const { return admitted_ && !ending_; }
    const std::optional<ConnectionEnd>& ending() const { return ending_; }
    /// Whether connecting again may succeed: either the network failed, or the connection was ended by a
    /// refusal that anyone on the network path could have forged.
    bool worth_retrying() const { return ending_ && (ending_->worth_retrying() || ending_ == refusal_); }
    /// Returns what is known of the server, to be passed on to the next connection.
    const std::shared_ptr<ServerPin>& pin() const { return pin_; }
    /// Returns each warning for the player once. They concern this machine, such as a failed write.
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }
    Statistics statistics() const;
    /// Returns the way in use, while `joined`.
    std::optional<Way> way() const;

private:
    /// The state of dialling one way.
    struct Dial {
        PeerId peer = PeerId::none;
        Time dial_at;
        int refusals = 0;
        bool has_stalled = false;

        bool exhausted() const;
    };

    void find_ways();
    void dial();
    void handle(const TransportEvent& event);
    void begin_handshake(PeerId peer);
    void abandon_handshake();
    void receive(Channel channel, ByteView packet);
    void receive_refusal(const ConnectionEnd& refusal);
    void receive_unsealed(ByteView packet);
    void answer_challenge(ByteView challenge);
    /// Retries after a refusal that may be forged, or may come from another server at an alternate address.
    void note_unproven_refusal(const ConnectionEnd& refusal);
    Dial& dial_in_use();
    void admit();
    void check_progress();
    bool has_stalled();
    void note_stall();
    bool may_find_a_way() const;
    ConnectionEnd failure_to_reach() const;
    /// Detects silence by sealed messages, as ENet takes up to 30 s and its pings can be forged.
    void keep_alive();
    /// Lets a connection that is relayed or failing try again to punch a direct way.
    void seek_introductions();
    void collect_warnings();
    void await_farewell();
    void end(ConnectionEnd ending);

    JoinRequest request_;
    std::shared_ptr<ServerPin> pin_;
    Result<Transport> transport_;
    std::optional<WayFinder> finder_; ///< Absent only if the connection ended as it was made.
    std::vector<Dial> dials_;         ///< One for each of the finder's ways.
    Time now_;
    Time give_up_at_;
    Time last_heard_;
    Time last_sent_;
    Time check_buffer_at_;
    Time introduced_at_;
    std::optional<Time> goodbye_until_;

    PeerId peer_ = PeerId::none; ///< The peer of the way that was chosen for the handshake.
    std::optional<ClientHandshake> handshake_;
    std::optional<Seal> seal_;
    std::optional<RotationSeal>
        rotations_; ///< This and the next two come from the same handshake as `seal_`.
    SessionKeys keys_;
    Fingerprint server_;
    bool fell_back_ = false; ///< The handshake uses the invite's secret, although a newer one is known.
    bool admitted_ = false;
    std::optional<ConnectionEnd>
        refusal_; ///< An unproven refusal, which is reported if no later attempt succeeds.
    std::optional<ConnectionEnd> ending_;
    std::vector<Message> inbox_;
    std::vector<std::string> warnings_;
};

} // namespace skerry::net
