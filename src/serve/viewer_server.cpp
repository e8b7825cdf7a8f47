#include "serve/viewer_server.hpp"

#include "report/html.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {
namespace {

Routes allRoutes(Workspace& workspace) {
  Routes routes;
  routes["GET /"] = [](const Question&) {
    return Answer{.contentType = "text/html; charset=utf-8", .body = report::servedHtml()};
  };
  routes["POST /cancel"] = [&workspace](const Question& question) {
    workspace.jobs.cancel(question.whole("job"));
    return jsonTextAnswer("{}");
  };
  for (const auto add : {addFrameRoutes, addMeasurementRoutes, addPictureRoutes, addBufferRoutes, addShaderRoutes,
                         addDebugRoutes, addOptimizeRoutes})
    add(routes, workspace);
  return routes;
}

Answer failureAnswer(const Error& error) {
  const bool cancelled = error.status() == ExitStatus::Interrupted;
  const int status = cancelled ? 409 : error.status() == ExitStatus::BadInput ? 400 : 503;
  return jsonAnswer(results::Failure{error.what(), cancelled}, status);
}

}  // namespace

struct ViewerServer::State {
  State(const std::filesystem::path& file, const browser::Options& options, uint16_t port)
      : workspace(file, options),
        routes(allRoutes(workspace)),
        server([this](const browser::HttpRequest& request) { return withHeaders(answer(request)); }, port) {}

  static Answer withHeaders(Answer response) {
    response.headers.insert({{"Cache-Control", "no-store"},
                             {"Referrer-Policy", "no-referrer"},
                             {"X-Content-Type-Options", "nosniff"},
                             {"X-Frame-Options", "DENY"}});
    return response;
  }

  Answer answer(const browser::HttpRequest& request) const {
    const Question question(request);
    // Hashes are compared, so that the time taken tells nothing of the token.
    if (hashOf(asBytes(question.text("token"))) != hashOf(asBytes(token)))
      return {.status = 403, .body = "Open the whole address that `framescope view` printed, with its token.\n"};
    const auto route = routes.find(request.method + " " + request.path);
    if (route == routes.end()) return {.status = 404, .body = "The viewer has no such page.\n"};
    try {
      return route->second(question);
    } catch (const Pending& pending) {
      return jsonAnswer(pending.progress, 202);
    } catch (const Error& error) {
      return failureAnswer(error);
    }
  }

  std::string token = randomToken();
  Workspace workspace;
  Routes routes;
  browser::HttpServer server;
};

ViewerServer::ViewerServer(const std::filesystem::path& file, const browser::Options& options, uint16_t port)
    : state_(std::make_unique<State>(file, options, port)) {}

ViewerServer::~ViewerServer() = default;

std::string ViewerServer::address() const { return fmt::format("{}/?token={}", state_->server.origin(), token()); }
const std::string& ViewerServer::token() const { return state_->token; }
uint16_t ViewerServer::port() const { return state_->server.port(); }

}  // namespace framescope::serve
