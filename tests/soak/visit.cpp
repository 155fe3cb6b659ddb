#include "tests/soak/visit.hpp"

#include "tests/replica/agreement.hpp"
#include "tests/soak/expect.hpp"

namespace skerry::soak {

Visit::Visit(Random& random)
    : random_{random.next()}, weather_(Weather::draw(random)), down_(weather_, random.next()),
      up_(weather_, random.next()),
      mind_(random.below(4) == 0 ? bot::Temper::reckless : bot::Temper::careful) {}

void Visit::post(Path& path, Ticks now, net::Message message) const {
    if (now >= cut_off_until_ || message.channel != net::Channel::unsequenced) {
        path.post(std::max(now, cut_off_until_), std::move(message));
    }
}

void Visit::to_client(Ticks now, net::Message message) {
    expect(message.bytes.size() <= (message.channel == net::Channel::unsequenced
                                        ? net::max_unsequenced_message
                                        : net::max_reliable_message),
           "the server sent a message that is too long");
    post(down_, now, std::move(message));
}

void Visit::tick(Ticks now, const Truths& truths, Experience& experience) {
    const std::vector<net::Message> arrived = down_.take_due(now);
    for (const net::Message& message : arrived) {
        check(message, truths, experience);
    }
    for (net::Message& message :
         session_.update(link::Time{now.seconds()}, mind_.decide(view_), arrived, view_)) {
        post(up_, now, std::move(message));
    }
    expect(view_.status != link::Status::ended, view_.error);
    expect(view_.figures.bad_messages == 0, "a client refused a message");
    chatter(now);

    if (const link::Player* const me = view_.me(); me != nullptr && view_.status == link::Status::playing) {
        ++experience.ticks_played;
        for (const world::Event& event : view_.events) {
            experience.hits_dealt +=
                event.type == world::EventType::damaged && event.source == me->actor_id ? 1 : 0;
            experience.hits_taken +=
                event.type == world::EventType::hit && event.target == me->actor_id ? 1 : 0;
        }
    }
}

void Visit::check(const net::Message& message, const Truths& truths, Experience& experience) {
    const Result<replica::ServerMessage> decoded = witness_.decode(message.bytes);
    expect(static_cast<bool>(decoded), decoded ? "" : decoded.error().message);
    if (const auto* const page = std::get_if<replica::Page>(&*decoded)) {
        expect(replica::test::agrees(*page, truths.at(page->tick)), "a page is not the server's state");
        const std::size_t plain =
            std::get<replica::Page>(*replica::decode_server_message(message.bytes)).blocks.size();
        experience.plain_blocks += plain;
        experience.packed_blocks += page->blocks.size() - plain;
    } else if (const auto* const welcome = std::get_if<replica::Welcome>(&*decoded)) {
        experience.resumes += welcome->resumed ? 1 : 0;
    }
}

/// The empty message is the one by which a connection says that it is still there.
void Visit::chatter(Ticks now) {
    const std::int32_t whim = random_.below(600);
    if (whim == 0) {
        post(up_, now, {net::Channel::reliable, encode(replica::Say{"left gate"})});
    } else if (whim < 10 && !view_.enemies.empty()) {
        const link::Enemy& enemy = view_.enemies[random_.below(std::ssize(view_.enemies))];
        post(up_, now, {net::Channel::reliable, encode(replica::Inspect{enemy.net.actor_id})});
    } else if (now.count % 8 == 0) {
        post(up_, now, {net::Channel::unsequenced, {}});
    }
}

} // namespace skerry::soak
