# How a customer's deed is matched to a piece of advice. English and Spanish, model-written.

# Ways of naming the same deed. Up to three words may stand inside a way of several: "turned the router off".
kinds:
  restart: >-
    restart, reboot, power cycle, off and on, off then on, off on, back on, on again, bounce, relaunch, reopen, unplug,
    replug, pull plug, cut power, power off, power down, shut down, force quit, force close, cycle power,
    reiniciar, reinicié, reinicia, reinicie, reiniciado, apagar encender, apagué encendí
  reset: reset, restore, restablecer, restablecí, restablezca
  update: update, upgrade, latest, newest, patch, flash, actualizar, actualicé, actualiza, actualice, actualizado
  reinstall: >-
    reinstall, uninstall, redownload, fresh install, clean install, install again, download again, delete install,
    remove install, reinstalar, reinstalé, reinstale
  rotate: rotate, regenerate, reissue, renew, roll, generate, issue, revoke, rotar, roté, rote, regenerar, regeneré
  change: >-
    change, switch, swap, replace, different, another, new, fresh, spare, other, cambiar, cambié, cambia, cambie,
    cambiado
  clean: >-
    clean, clear, rinse, wash, unblock, unclog, empty, flush, scrub, wipe, brush, vacuum, hoover, delete, purge,
    limpiar, limpié, limpia, limpie, limpiado, vaciar, vacié, borrar, borré
  check: check, verify, confirm, make sure, made sure, ensure, inspect, look, test, comprobar, comprobé, compruebe, revisé
  allow: allow, whitelist, allowlist, permit, unblock, unfreeze, unfroze, unlock, grant
  sign in: >-
    sign out, sign off, log out, log off, logout, sign in again, log in again, log on again, sign back, log back, relog,
    log off on again, sign off on again
  pair: pair, unpair, reconnect, relink, resync
  charge: charge, recharge
  move: move, reposition, relocate, closer, nearer
  enable: enable, turn on, switch on, activate
  disable: disable, turn off, switch off, deactivate, disconnect
  call: call, ring, rang, contact, ask, speak, spoke
  refresh: refresh, reload
  remove: remove, take out, took out, pull out, reseat, reinsert
  raise: raise, increase, top up, put up, turn up, refill, repressurise, repressurize
  lower: lower, reduce, decrease, turn down
  bleed: bleed, bled, let air
  straighten: straighten, unkink, kink

# Kinds that are done to only one thing in a fault's story, however the customer names that thing.
unmistakable: [reinstall, rotate, sign in, pair, bleed, straighten]

# Pairs of kinds that are the same deed when they are done to the same thing.
overlapping: [[change, rotate], [change, update], [change, move], [disable, remove], [disable, allow]]

# Names for the same thing.
things:
  - credential secret token key credencial clave
  - router modem gateway
  - firmware software
  - cable lead wire cord
  - hose pipe tube
  - filter trap strainer filtro
  - cache cookies caché
  - clock ntp
  - address ip ips
  - battery cell batería pila
  - socket outlet
  - phone mobile handset

# Words that name a thing no more than "it" does.
any_thing: app application device unit machine box system appliance product everything button

# Words that say when or how often a deed was done, and not to what.
when: >-
  monday tuesday wednesday thursday friday saturday sunday weekend yesterday today tonight morning afternoon evening
  night week month day hour minute second last earlier ago two three four five ten several couple few many
  properly completely fully whole bit lot myself out off down gave give
