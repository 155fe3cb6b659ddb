#pragma once

#include "server/host/host.hpp"
#include "tests/harness/server.hpp"
#include "tests/host/guest.hpp"

#include <list>

namespace skerry::test {

/// A small land with two nodes and harmless guards, to lay over the bundled data.
std::filesystem::path islet_data();
/// The options that host it, and then `more`.
std::vector<std::string> on_islet(const std::vector<std::string>& more = {});
/// Where a newcomer starts on it, and where its nearer node stands.
constexpr Vec2 islet_home{1500, 2500};
constexpr Vec2 islet_near_node{4500, 1500};

/// A server, and its guests on real loopback sockets.
class Venue {
public:
    virtual ~Venue() = default;

    /// Starts a connection.
    Guest& call(const net::Identity& identity = net::Identity::fresh(), const std::string& name = "Guest");
    /// Connects, and waits until the guest sees its own character.
    Guest& join(const net::Identity& identity = net::Identity::fresh(), const std::string& name = "Guest");
    net::Ending ending_of(const Guest& guest);
    /// The guest vanishes without a word.
    void crash(const Guest& guest);

    /// Lets time pass until the condition holds.
    virtual bool until(const std::function<bool()>& condition) = 0;

    /// Sends one input, and waits until the guest has seen its effect.
    void act(Guest& guest, world::Input input);
    void walk(Guest& guest, Vec2 to);
    /// Walks along the islet's middle row, and strikes what stands at `target` until `done`.
    void strike(Guest& guest, Vec2 target, const std::function<bool()>& done);
    void harvest(Guest& guest);

    std::string invite;

protected:
    virtual net::Time now() const = 0;
    void poll_guests();

private:
    std::list<Guest> guests_;
};

/// The host inside the test's own process, with a clock that moves only as the test ticks it.
class SteppedVenue : public Venue {
public:
    /// It hosts the islet, or else the scenario in `scenario_text`.
    explicit SteppedVenue(std::size_t max_players = 8, std::string_view scenario_text = {});

    void run(Ticks ticks);
    bool until(const std::function<bool()>& condition) override;

    host::Host& host() { return *host_; }
    std::uint16_t port() const { return host_->advert().local.endpoints.front().port; }
    const TempDir& state_dir() const { return dir_; }

private:
    net::Time now() const override { return now_; }

    TempDir dir_;
    std::unique_ptr<host::Host> host_;
    net::Time now_;
};

/// The real skerry-server, in real time.
class LiveVenue : public Venue {
public:
    explicit LiveVenue(std::vector<std::string> options = on_islet(), std::vector<std::string> launcher = {});

    bool until(const std::function<bool()>& condition) override;

    /// Runs `skerry-server admin` while the guests play on.
    Finished admin(const std::vector<std::string>& words);

    Server server;

private:
    net::Time now() const override { return net::Clock::now(); }
};

} // namespace skerry::test
