// Makes sure that nobody is left looking at the spinner: a browser that is too old is told so, and a script that
// was lost on the way is fetched again. Old browsers must be able to read this file, so it is written in ES5.

(function () {
  var RETRY_MS = 2000;

  /** @param {string[]} languages The first of these that the table has texts for is used. */
  function explain(languages) {
    var request = new XMLHttpRequest();
    request.open("GET", "/api/text/" + languages[0]);
    request.onloadend = function () {
      if (request.status !== 200) return languages.length > 1 && explain(languages.slice(1));
      var notice = document.createElement("p");
      notice.className = "card";
      notice.setAttribute("role", "alert");
      notice.textContent = JSON.parse(request.responseText)["ui.old_browser"];
      document.documentElement.lang = languages[0];
      var spinner = document.querySelector(".spinner");
      if (spinner && spinner.parentNode) spinner.parentNode.replaceChild(notice, spinner);
    };
    request.send();
  }

  // These are the newest things that the page uses. A browser that has them has all the rest.
  var isNewEnough =
    "CSS" in window &&
    CSS.supports("height", "1dvh") &&
    CSS.supports("selector(:has(a))") &&
    "findLast" in Array.prototype &&
    "HTMLDialogElement" in window;

  if (isNewEnough) {
    // A browser never asks again for a module that failed to arrive, so only a reload helps.
    var reloadSoon = function (/** @type {Event} */ event) {
      if (event.target instanceof HTMLScriptElement) setTimeout(location.reload.bind(location), RETRY_MS);
    };
    addEventListener("error", reloadSoon, true);
  } else {
    document.documentElement.className = "too-old";
    addEventListener("DOMContentLoaded", function () {
      explain([navigator.language.split("-")[0], "en"]);
    });
  }
})();
