#include "client/view/hud/frame.hpp"

#include "client/view/draw/scale.hpp"
#include "client/view/guide/shop.hpp"
#include "client/view/ui/widgets.hpp"

namespace skerry::view::hud {
namespace {

constexpr float word_gap = 6;
constexpr float cap_height = 20;
/// A page leaves this much free above it, for a proposal.
constexpr float page_top = 92;

bool continues_a_letter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

float cap_width(const Frame& frame, const guide::Word& key) {
    return std::max(frame.width(key.text, Font::small) + 11, cap_height);
}

/// Returns how many bytes of the text go on its first line.
std::size_t first_line_of(const Frame& frame, std::string_view text, Font font, float room) {
    std::size_t last_space = 0;
    float used = 0;
    for (std::size_t from = 0, to = 1; from < text.size(); from = to++) {
        while (to < text.size() && continues_a_letter(text[to])) {
            ++to;
        }
        last_space = text[from] == ' ' ? from : last_space;
        used += frame.width(text.substr(from, to - from), font);
        if (used > room && from > 0) {
            return last_space > 0 ? last_space : from;
        }
    }
    return text.size();
}

} // namespace

guide::Word Frame::back_key() const {
    return keys().on_pad && !guide::is_asked(*view) ? guide::Word::key("B") : keys()(Action::menu);
}

bool Frame::pointed_at(Box area) const {
    return piloted() && !keys().on_pad && area.holds(pilot.panels->pointer() * (1 / scale));
}

void Frame::cover(Box area) {
    covered.push_back(area);
    canvas->drop_labels_if([&](const Label& label) {
        const Point at = label.at * (1 / scale);
        const float half = height_of(label.style.font) * 0.4F;
        if (at.y + half <= area.min.y || at.y - half >= area.max.y) {
            return false;
        }
        const float whole = width(label.text, label.style.font);
        const float span = label.style.max_width > 0 ? std::min(whole, label.style.max_width / scale) : whole;
        const float left = at.x - span * real(index_of(label.style.align)) / 2;
        return left < area.max.x && left + span > area.min.x;
    });
}

void Frame::panel(Box area, Colour colour) {
    cover(area);
    pen.rounded_box(area, 8, faded(colour, opacity));
}

Box Frame::page(Point page_size, const std::string& title, const guide::Word& closing_key) {
    cover({{}, size});
    pen.box({{}, size}, faded(paint::ink, 0.45F));
    const float spare = size.y - page_size.y;
    const Box area = Box::sized({std::round((size.x - page_size.x) / 2),
                                 std::round(std::max(spare / 2, std::min(page_top, spare - 44)))},
                                page_size);
    pen.rounded_box(area.grown(2), 14, darker(paint::timber, 0.25F));
    pen.rounded_box(area, 12, paint::ink);
    pen.text(area.min + Point{22, 28}, title, {Font::large, paint::gold, Align::left, page_size.x - 330});
    const Phrase closing{closing_key, "Close"};
    const float right = area.max.x - 14;
    button({{right - width(closing, Font::body) - 20, area.min.y + 13}, {right, area.min.y + 43}}, closing,
           Hotspot::Kind::close, 0, slate);
    return area;
}

void Frame::hotspot(Box area, Hotspot::Kind kind, std::size_t index) {
    hotspots.push_back({{area.min * scale, area.max * scale}, kind, index});
}

void Frame::button(Box area, const Phrase& label, Hotspot::Kind kind, std::size_t index, Colour colour) {
    pen.rounded_box(area, 6, pointed_at(area) ? lighter(colour, 0.12F) : colour);
    phrase(area.centre(), label, {Font::body});
    hotspot(area, kind, index);
}

float Frame::width(std::string_view text, Font font) const {
    // A canvas can be drawn with no fonts loaded, as in a test, and then a typical width has to do.
    if (ImGui::GetCurrentContext() == nullptr || ImGui::GetIO().Fonts->Fonts.empty()) {
        return real(text.size()) * height_of(font) / 2;
    }
    const ImFont& face = *font_of(font);
    return face.CalcTextSizeA(face.FontSize, FLT_MAX, 0, text.data(), text.data() + text.size()).x / scale;
}

float Frame::width(const Phrase& words, Font font) const {
    float total = -word_gap;
    for (const guide::Word& word : words) {
        total += word_gap + (word.is_key ? cap_width(*this, word) : width(word.text, font));
    }
    return total;
}

std::vector<std::string> Frame::wrap(std::string_view text, Font font, float room, std::size_t most) const {
    std::vector<std::string> wrapped;
    while (!text.empty() && wrapped.size() < most) {
        std::size_t bytes = first_line_of(*this, text, font, room);
        const bool cut = wrapped.size() + 1 == most && bytes < text.size();
        bytes = cut ? first_line_of(*this, text, font, room - width("...", font)) : bytes;
        wrapped.push_back(std::string(text.substr(0, bytes)) + (cut ? "..." : ""));
        text.remove_prefix(std::min(text.find_first_not_of(' ', bytes), text.size()));
    }
    return wrapped;
}

float Frame::lines(Point top, std::span<const std::string> text, TextStyle style) const {
    const float pitch = height_of(style.font) + 2;
    style.max_width = 0;
    for (const std::string& line : text) {
        pen.text({top.x, top.y + pitch / 2}, line, style);
        top.y += pitch;
    }
    return top.y;
}

float Frame::paragraph(Point top, std::string_view text, TextStyle style, std::size_t most) const {
    return lines(top, wrap(text, style.font, style.max_width, most), style);
}

void Frame::phrase(Point at, const Phrase& words, TextStyle style) const {
    at.x -= width(words, style.font) * real(index_of(style.align)) / 2;
    for (const guide::Word& word : words) {
        const float span = word.is_key ? cap_width(*this, word) : width(word.text, style.font);
        if (word.is_key) {
            const Box cap = Box::about({at.x + span / 2, at.y}, {span / 2, cap_height / 2});
            pen.rounded_box(cap, 5, paint::dim);
            pen.rounded_box({cap.min + Point{1, 1}, cap.max - Point{1, 2}}, 4, darker(paint::dim, 0.72F));
            pen.text(cap.centre(), word.text);
        } else {
            pen.text(at, word.text, {style.font, style.colour, Align::left});
        }
        at.x += span + word_gap;
    }
}

} // namespace skerry::view::hud
