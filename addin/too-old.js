// ES5 and no module, because it speaks for us where nothing else runs: Word 2016 and 2019 embed IE 11.
(function () {
  if (window.HTMLDialogElement) return;
  var notice = document.getElementById("too-old");
  var link = document.getElementById("page-address");
  if (link) link.textContent = location.protocol + "//" + location.host + "/";
  if (notice) notice.removeAttribute("hidden");
  // Word reports an add-in as broken unless it answers the start-up call.
  if (window.Office) Office.initialize = function () {};
})();
