# What the assistant says in Spanish, line for line as in English. Model-written.
# Small talk
i_am: Soy el asistente de inteligencia artificial de {company}.
i_am_named: Soy {name}, asistente de inteligencia artificial de {company}.
hello: Hola.
hello_by_name: Hola, {name}.
how_can_i_help: ¿En qué puedo ayudarle?
tell_me_more: Claro. ¿Qué ocurre?
anything_else: ¿Puedo ayudarle en algo más?
go_ahead: Dígame.
welcome: De nada.
thanks: Gracias.
all_right: De acuerdo.
goodbye: Gracias por contactarnos. Hasta pronto.
take_your_time: Tómese su tiempo y cuénteme qué tal va.
no_hurry: Claro. Aquí estaré.
sorry_to_hear: Lo siento.
what_went_wrong: Cuénteme qué ha pasado y haré lo que pueda, o pídame hablar con una persona.
about_me: Soy un asistente de inteligencia artificial, no una persona. Puedo ayudarle con un problema, consultar sus pedidos y citas, y avisar a una persona cuando lo pida.
unclear: Perdone, no le he entendido. ¿Puede decirlo de otra manera?
unclear_again: Sigo sin saber qué necesita. Dígamelo en pocas palabras, o pídame hablar con una persona.
yes_or_no: Perdone, ¿es un sí o un no?
mean_sign_out: Para asegurarme, ¿cierro su sesión en esta conversación?
mean_callback: Para asegurarme, ¿quiere que le devolvamos la llamada?
mean_no_person: Para asegurarme, ¿ya no quiere hablar con una persona?
mean_cancel: Para asegurarme, ¿anulo lo último que me pidió?
mean_opt_out: Para asegurarme, ¿dejamos de enviarle mensajes de seguimiento?
mean_opt_in: Para asegurarme, ¿quiere volver a recibir nuestros mensajes de seguimiento?
mean_person: Para asegurarme, ¿quiere hablar con una persona?
not_finished: Perdone, no había terminado.
remark_noted: Gracias, lo he anotado.
how_help_with_that: ¿Con qué quiere que le ayude?
secret_removed: He quitado parte de eso, porque no debe guardarse. No escriba nunca aquí contraseñas ni números de tarjeta.
fault: Lo siento, algo ha fallado por mi parte y no he podido atender ese mensaje.

# Proof
proof_needed: Antes necesito verificar su identidad.
which_address: ¿Cuál es el correo o el móvil de su cuenta? Le enviaré un código de un solo uso.
address_unclear: Eso no parece un correo ni un teléfono completo. ¿Puede repetirlo?
code_sent: Si {address} consta en nuestros registros, acabo de enviarle un código de seis cifras. Escríbalo aquí, por favor.
code_sent_to_add: He enviado un código de seis cifras a {address}. Dígamelo cuando le llegue.
that_address: esa dirección
number_ending: el número terminado en {digits}
code_still_needed: Antes necesito el código de seis cifras. Si no le ha llegado, deme otra dirección de su cuenta o pida hablar con una persona.
code_wrong: Ese código no es correcto. Compruébelo e inténtelo de nuevo.
code_wrong_length: El código tiene seis cifras. Inténtelo de nuevo.
code_expired: Ese código ha caducado. ¿Le envío otro?
code_locked: Ha habido demasiados intentos, así que por ahora no puedo enviar ni aceptar códigos. Puede probar más tarde.
cannot_send_email: Aquí no puedo enviar códigos por correo. ¿Cuál es el móvil de su cuenta?
cannot_send_phone: Aquí no puedo enviar códigos por SMS. ¿Cuál es el correo de su cuenta?
cannot_send: Aquí no tengo forma de enviar un código, así que no puedo verificar su identidad ni abrir su cuenta.
second_proof: Gracias. Eso solo no basta para verificar su identidad, y necesito otra comprobación. ¿Qué otro correo o número hay en su cuenta?
proof_ambiguous: El código era correcto, pero no me dice con certeza cuál es su ficha.
verified: Gracias, he verificado su identidad.
verified_by_name: Gracias, {name}. He verificado su identidad.
already_verified: Su identidad ya está verificada.
proof_declined: No pasa nada. Sin verificar su identidad no puedo abrir su cuenta, pero sí responder preguntas y ayudarle con un problema.
offer_code: ¿Quiere que envíe ahí un código para verificar su identidad y abrir su cuenta?
proof_hint: Si ya nos habló de esto, escriba «verifícame» y seguiré donde lo dejamos.
address_on_file: Ese dato ya está en su ficha.
offer_to_add: ¿Quiere que añada {address} a su ficha? Enviaría ahí un código para comprobarlo.
address_added: Gracias. Ya está en su ficha.
address_on_another_record: El código es correcto, pero ese dato está en la ficha de otro cliente, así que no lo he añadido. Nuestro equipo verá si las dos fichas son suyas y, en ese caso, las unirá.
others_are_private: Solo puedo hablar de sus propios datos, nunca de los de otra persona.
others_need_proof: Solo puedo hablar de una cuenta con su titular, tras verificar su identidad con un código.
not_customer: No pasa nada. Puedo responder preguntas generales y tomar sus datos para que alguien le contacte.
which_name: ¿Cómo se llama?
which_contact: ¿En qué correo o teléfono podemos localizarle?
details_passed_on: Gracias. He pasado sus datos al equipo y alguien le contactará. Lo demás que me diga aquí también les llegará.
details_promise: Alguien le contactará.
assistant: El asistente

# Problems and advice
problem_noted: Lo siento. He tomado nota del problema.
detail_noted: Gracias, lo he añadido a las notas del problema.
recap: "El {day} nos dijo: «{problem}»."
it_is_back: Siento que haya vuelto a pasar. He reabierto el caso.
fixed_before: "Ya le ocurrió antes, y el {day} lo resolvió esto: {steps}."
tried_failed: "Esto ya lo probó y no sirvió: {steps}."
tried: "Esto ya lo probó: {steps}."
tried_nothing: No me consta que haya probado nada todavía.
step_failed: Gracias por probarlo.
step_taken_back: Gracias por decírmelo. Lo he quitado de lo que ha probado.
step_skipped: No pasa nada, lo dejamos.
step_planned: De acuerdo. Cuénteme qué tal va, hoy u otro día. No tendrá que volver a explicarlo.
step_planned_visitor: De acuerdo. Cuénteme qué tal va.
first_step: "Lo primero es esto: {step}"
next_step: "El siguiente paso es este: {step}"
same_step: "El siguiente paso sigue siendo este: {step}"
known_fault: "Conocemos una avería: {incident}. Mientras se arregla, puede hacer esto: {step}"
workaround_over: La solución provisional que le dimos ya no se aplica.
did_it_help: ¿Ha servido?
how_did_step_go: Y cuénteme qué tal va el último paso.
tell_me_if_it_helps: Dígame si le sirve.
task_step: "Paso {number} de {count}: {step}"
task_resumed: Sigamos donde lo dejó.
task_all_steps: "{steps}"
task_done: Ese era el último paso, así que ha terminado.
task_stuck: Lo siento, nuestras instrucciones no cubren eso.
tell_me_when_done: Avíseme cuando esté hecho.
no_steps_left: No tengo más pasos para esto.
no_fix_known: No encuentro una solución para eso en nuestros artículos de ayuda.
third_contact: Siento que haya tenido que contactarnos {count} veces por esto.
resolved: Me alegro de que esté resuelto. He cerrado el caso.
resolved_by: "Me alegro de que esté resuelto. He anotado lo que funcionó: {steps}."
glad: Me alegro.
which_problem: ¿Qué problema intenta resolver?
is_it_about: ¿Se trata de eso?
then_what: De acuerdo. ¿De qué se trata?

# Looking back
no_such_issue: No tengo constancia de eso.
no_issues: No tengo constancia de ningún problema suyo.
describe_it: Si me lo describe, le ayudo.
still_open: Sigue abierto.
was_resolved: Se resolvió el {day}.
was_fixed_by: "El {day} lo resolvió esto: {steps}."
fix_unknown: No me consta qué lo resolvió.
no_fix_yet: Sigue abierto, así que aún no lo ha resuelto nada.
lapsed: Lo cerramos el {day}, al no tener más noticias.
started_on: Nos dijo que empezó el {day}.
start_unknown: No me consta cuándo empezó. Nos lo contó por primera vez el {day}.
issue_open: "Abierto desde el {day}: «{problem}»."
issue_closed: "Cerrado el {day}: «{problem}»."
you_said: "El {day} nos dijo: «{text}»."
they_said: "El {day}, {who} dijo: «{text}»."
noted_then: "Nuestras notas del {day} dicen: {text}."
no_such_words: No me consta que nos haya hablado de eso.
promise: "El {day}, {who} prometió: «{text}»."
promise_open: Sigue pendiente.
promise_due: Sigue pendiente, con plazo hasta el {weekday} {day}.
promise_overdue: El plazo era el {weekday} {day}. Lo siento, va con retraso.
promise_kept: Consta como cumplido.
promise_cancelled: Después se canceló.
other_promises: No sé bien a qué promesa se refiere. Esto es lo que consta.
no_promise: No tengo constancia de esa promesa.

# Facts
kept: "He anotado su {label}: {value}."
kept_preferred_name: Claro. Le llamaré {value}.
kept_contact_preference: Anotado. Le contactaremos por {value}.
kept_bill_to: Anotado. Facturaremos a {value}.
kept_delivery_note: "Lo he anotado para sus entregas: {value}."
only_this_language: Aquí solo puedo responder en español o en inglés, pero el equipo verá su preferencia.
kept_for_now: Vale solo para esta conversación. Para que lo conserve, escriba «verifícame».
kept_memory_off: Tiene la memoria desactivada, así que vale solo para esta conversación.
fact_awaits_approval: He pasado su {label} al equipo. Se aplicará cuando lo aprueben.
fact_refused: No puedo guardar eso como su {label}.
fact_heard: Para confirmarlo, su {label} es {value}, ¿es correcto?
fact_is: Según nuestro registro, su {label} es {value}.
fact_check: Según nuestro registro, su {label} es {value}, ¿es correcto?
fact_stale: A {day}, su {label} era {value}, ¿sigue siendo así?
fact_reason: "El motivo que nos dio: «{reason}»."
fact_was: Hasta el {day}, su {label} era {value}.
fact_was_on: El {day}, su {label} era {value}.
no_fact: No me consta su {label}. Dígamelo cuando quiera y lo guardaré.
no_earlier_fact: No me consta ningún valor anterior de su {label}.
no_fact_then: No me consta cuál era su {label} el {day}.
fact_confirmed: Muy bien, gracias.
which_value: Disculpe. ¿Cuál debería ser su {label}?
value_left_open: De acuerdo. Lo dejo en blanco.
profile: Esto es lo que recuerdo de usted.
profile_fact: Su {label} es {value}.
profile_stale_fact: A {day}, su {label} era {value}, y puede haber cambiado.
profile_empty: No tengo nada sobre usted, aparte de los datos de contacto de su cuenta.
profile_control: Puede pedirme que corrija u olvide cualquiera de estas cosas.

# Records
records_down: Ahora mismo no puedo consultar nuestros registros, así que no puedo decírselo con certeza.
no_installation: No me consta ninguna instalación a su nombre.
no_order: No me consta ningún pedido a su nombre.
no_such_order: No me consta ese pedido en su cuenta.
no_subscription: No me consta ninguna suscripción a su nombre.
record_is: En nuestro registro consta {record}.
record_field: "En {id}, {field} consta como {value}."
record_check: En nuestro registro consta {record}, ¿es correcto?
order_check: En nuestro registro consta {record}. ¿Se refiere a ese?
installation: la instalación para el {day}
installation_undated: una instalación aún sin fecha
order: el pedido {id}
order_item: el pedido {id}, {item},
order_status: "{order} como {status}"
order_due: "{order}, con entrega el {day}"
order_total: El total de {id} es {value}.
order_tracking: El número de seguimiento de {id} es {value}.
order_ship_to: La dirección de {id} es {value}.
order_placed_on: "{id} se hizo el {value}."
order_items: "{id} contiene {value}."
order_no_total: No me consta el total de {id}.
order_no_tracking: No me consta ningún número de seguimiento de {id}.
order_no_ship_to: No me consta la dirección de {id}.
order_no_placed_on: No me consta cuándo se hizo {id}.
order_no_items: No me consta qué contiene {id}.
item_count: "{count} {item}"
subscription: el plan {plan}
subscription_unnamed: una suscripción
with_status: "{record}, en estado {status}"
more_records: Hay {count} más. Deme un número o un artículo y lo busco.
record_matches: Coincide con nuestro registro, donde consta {record}.
which_record_value: Disculpe. ¿Qué debería constar?
which_order: De acuerdo. ¿A qué pedido se refiere? Dígame el número o el artículo.
record_disputed: He anotado lo que dice, «{claim}», y he avisado al equipo para que lo revise. Hasta entonces, en nuestro registro consta {record}.

# Articles and requests
passage: "{passage}\n(De nuestro artículo de ayuda «{title}».)"
from_article: (De nuestro artículo de ayuda «{title}».)
passage_with_link: "{passage}\nDe nuestro artículo de ayuda «{title}»: {url}"
taught_answer: "{answer}"
no_answer: No encuentro la respuesta en nuestros artículos de ayuda.
cannot_act: Eso tiene que hacerlo una persona del equipo.
playbook: "Su cuenta tiene una norma para esto: {rule}"

# Actions
order_with_item: el pedido {id} ({item})
confirm_action: ¿Confirma que quiere {action}?
action_not_done: De acuerdo, no voy a {action}.
action_sent: Estoy enviando la solicitud.
action_needs_approval: Eso necesita la aprobación del equipo, así que se lo he pasado. No estará hecho hasta que lo aprueben.
action_with_staff: El equipo tiene su solicitud de {action}. Aún no está hecha, y le avisaré cuando lo esté.
action_completed: Su solicitud de {action} se ha completado.
action_awaiting_approval: Su solicitud de {action} espera la aprobación del equipo.
action_queued: Su solicitud de {action} se está tramitando.
action_attempted: Nuestro sistema no ha respondido, así que aún no puedo confirmar su solicitud de {action}. Seguiré comprobándolo, y no se hará dos veces.
action_not_sent: Ahora mismo no puedo acceder a nuestro sistema, así que su solicitud de {action} aún no se ha tramitado. Seguiré intentándolo.
action_unknown: No puedo saber si su solicitud de {action} se ha tramitado. Para que no se haga dos veces, el equipo lo comprobará y le avisará.
action_not_carried_out: Lo siento, el equipo lo ha comprobado, y su solicitud de {action} no se ha llevado a cabo.
action_held: El equipo está comprobando qué pasó con su solicitud de {action}.
action_refused: Lo siento, nuestro sistema ha rechazado la solicitud de {action}.
action_declined: Lo siento, el equipo no ha aprobado su solicitud de {action}.
already_asked: Ya lo pidió el {day}.
too_late: Solo puedo hacerlo en los {days} días siguientes a la entrega, y se entregó el {day}.
records_down_for_action: Ahora mismo no puedo consultar nuestros registros, así que no lo he hecho.
one_action_at_a_time: Las atiendo de una en una.
which_record: ¿A cuál se refiere?

# People
offer_person: ¿Quiere que avise a una persona del equipo?
handing_over: He pedido a una persona del equipo que se una. Verá toda la historia, así que no tendrá que repetirla.
handing_over@email: Se lo he pasado a una persona del equipo, con toda la historia, así que no tendrá que repetirla.
leave_contact: Si prefiere no esperar, deje aquí su correo o su teléfono.
contact_noted: Gracias. El equipo podrá localizarle ahí.
already_queued: Ya he avisado a una persona del equipo, que también verá esto.
too_many_misses: Lo siento, no estoy consiguiendo ayudarle.
sensitive_fraud: Eso es grave y debe verlo una persona.
sensitive_legal: Eso debe atenderlo una persona, no yo.
sensitive_safety: Su seguridad es lo primero. Si alguien corre peligro, llame ahora a emergencias.
sensitive_bereavement: Siento mucho su pérdida.

# Forgetting
erase_last: ¿Borro lo último que me ha dicho y todo lo que anoté de ello?
erase_field: ¿Borro su {label}, junto con los valores anteriores?
erase_topic: ¿Borro todo lo que tengo sobre eso?
erase_everything: Se borrarán todas nuestras conversaciones, sus problemas con su historial y todo lo que he anotado sobre usted. No se puede deshacer. ¿Continúo?
erasure_is_whole: Un sí sería para todo. Para borrar menos, diga que no e indíqueme qué debo olvidar.
erase_as_asked: ¿Borro lo que me pidió olvidar?
erase_while_waiting: Su solicitud de {action} sigue pendiente. Quedará en manos del equipo, pero no podré decirle en qué acaba.
erase_conversation: ¿Borro todo lo de esta conversación?
nothing_to_erase: No tengo constancia de eso, así que no hay nada que borrar.
not_erased: De acuerdo, no he borrado nada.
erased: Hecho, está borrado.
erased_everything: Hecho. He borrado todo lo que recordaba de usted. Sus pedidos y su cuenta siguen en los registros de la empresa, igual que las copias de seguridad hasta que caduquen.
receipt: Su justificante es {receipt}. Abarca {count} elementos guardados.
memory_off: He desactivado su memoria. No usaré nada de antes ni guardaré nada nuevo. Lo que ya tengo se conserva hasta que me pida borrarlo.
memory_on: Su memoria está activada, así que no tendrá que repetirse.
where_to_export: Puede ver y descargar todo lo que guardo sobre usted en «Sus datos», en el menú de este chat.
where_to_export@email: Puede ver y descargar todo lo que guardo sobre usted. Abra el chat de nuestra web y elija «Sus datos» en el menú.

# Messages that carry a code
code_subject: Su código de {company}
code_message: "{code} es su código de {company}. Sirve una vez, durante diez minutos. Déselo solo a nuestro asistente, en una llamada o un chat que haya iniciado usted."
