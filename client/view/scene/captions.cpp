#include "client/view/scene/captions.hpp"

namespace skerry::view {
namespace {

/// A horde can cause more captions than anyone could read.
constexpr std::size_t most_captions = 16;
constexpr float fresh_seconds = 0.3F;
/// A number that reaches this is written larger.
constexpr std::int64_t least_heavy_amount = 30;

} // namespace

void Captions::say(Point at, std::string words, CaptionStyle style) {
    const auto same = std::ranges::find_if(captions_, [&](const Caption& other) {
        return std::abs(other.at.x - at.x) < 4 && std::abs(other.at.y - at.y) < 3 && other.words == words;
    });
    if (same != captions_.end()) {
        same->age = std::min(same->age, style.life / 2);
    } else {
        add({at, std::move(words), std::nullopt, style});
    }
}

void Captions::count(Point at, std::string prefix, std::int32_t amount, CaptionStyle style, float within) {
    for (Caption& other : captions_) {
        if (other.amount && other.age < fresh_seconds && other.style == style &&
            length(other.at - at) < within && other.words == prefix) {
            other.amount = *other.amount + amount;
            return;
        }
    }
    add({at, std::move(prefix), amount, style});
}

void Captions::add(Caption caption) {
    if (captions_.size() == most_captions) {
        const auto least = std::ranges::max_element(
            captions_, {}, [](const Caption& each) { return std::pair(each.style.rank, each.age); });
        if (least->style.rank < caption.style.rank ||
            (least->style.rank == caption.style.rank && least->age < fresh_seconds)) {
            return;
        }
        captions_.erase(least);
    }
    captions_.push_back(std::move(caption));
}

void Captions::update(float seconds) {
    for (Caption& caption : captions_) {
        caption.age += seconds;
    }
    std::erase_if(captions_, [](const Caption& caption) { return caption.age >= caption.style.life; });
}

void Captions::write(const Pen& pen, LabelLayout& labels) const {
    for (const Caption& caption : captions_) {
        const float part = caption.age / caption.style.life;
        const bool heavy =
            caption.style.font == Font::strong && caption.amount.value_or(0) >= least_heavy_amount;
        labels.add({pen.to_pixels(caption.at - Point{0, 1.2F + 0.7F * eased(part)}),
                    caption.amount ? caption.words + std::to_string(*caption.amount) : caption.words,
                    {heavy ? Font::large : caption.style.font, faded(caption.style.colour, 4 * (1 - part))}},
                   caption.style.rank);
    }
}

} // namespace skerry::view
