#include "tests/soak/bot_client.hpp"

#include "tests/replica/agreement.hpp"
#include "tests/soak/soak.hpp"

namespace skerry::soak {

BotClient::BotClient(Random& random)
    : random_{random.next()}, conditions_(LinkConditions::draw(random)), down_(conditions_, random.next()),
      up_(conditions_, random.next()),
      brain_(random.below(4) == 0 ? brain::PlayStyle::reckless : brain::PlayStyle::careful) {}

void BotClient::post(LossyPath& path, Ticks now, net::Message message) const {
    if (now >= cut_off_until_ || message.channel != net::Channel::unsequenced) {
        path.post(std::max(now, cut_off_until_), std::move(message));
    }
}

void BotClient::to_client(Ticks now, net::Message message) {
    expect(message.bytes.size() <= (message.channel == net::Channel::unsequenced
                                        ? net::max_unsequenced_message
                                        : net::max_reliable_message),
           "the server sent a message that is too long");
    post(down_, now, std::move(message));
}

void BotClient::tick(Ticks now, const RecentStates& states, ClientCounts& client_counts) {
    const std::vector<net::Message> arrived = down_.take_due(now);
    for (const net::Message& message : arrived) {
        check(message, states, client_counts);
    }
    for (net::Message& message :
         session_.update(link::Time{now.seconds()}, brain_.decide(view_), arrived, view_)) {
        post(up_, now, std::move(message));
    }
    expect(view_.status != link::Status::ended, view_.error);
    expect(view_.net_stats.bad_messages == 0, "a client refused a message");
    chatter(now);

    if (const link::Player* const me = view_.me(); me != nullptr && view_.status == link::Status::playing) {
        ++client_counts.ticks_played;
        for (const world::Event& event : view_.events) {
            client_counts.hits_dealt +=
                event.type == world::EventType::damaged && event.source == me->actor_id ? 1 : 0;
            client_counts.hits_taken +=
                event.type == world::EventType::hit && event.target == me->actor_id ? 1 : 0;
        }
    }
}

void BotClient::check(const net::Message& message, const RecentStates& states, ClientCounts& client_counts) {
    const Result<replica::ServerMessage> decoded = decoder_.decode(message.bytes);
    expect(static_cast<bool>(decoded), decoded ? "" : decoded.error().message);
    if (const auto* const page = std::get_if<replica::Page>(&*decoded)) {
        expect(replica::test::agrees(*page, states.at(page->tick)), "a page is not the server's state");
        const std::size_t plain =
            std::get<replica::Page>(*replica::decode_server_message(message.bytes)).blocks.size();
        client_counts.plain_blocks += plain;
        client_counts.packed_blocks += page->blocks.size() - plain;
    } else if (const auto* const welcome = std::get_if<replica::Welcome>(&*decoded)) {
        client_counts.resumes += welcome->resumed ? 1 : 0;
    }
}

/// The empty message is the one by which a connection says that it is still there.
void BotClient::chatter(Ticks now) {
    const std::int32_t roll = random_.below(600);
    if (roll == 0) {
        post(up_, now, {net::Channel::reliable, encode(replica::Say{"left gate"})});
    } else if (roll < 10 && !view_.enemies.empty()) {
        const link::Enemy& enemy = view_.enemies[random_.below(std::ssize(view_.enemies))];
        post(up_, now, {net::Channel::reliable, encode(replica::Inspect{enemy.net.actor_id})});
    } else if (now.count % 8 == 0) {
        post(up_, now, {net::Channel::unsequenced, {}});
    }
}

} // namespace skerry::soak
